#include "models/store/datadirectory.h"

#include "models/domain/text.h"
#include "models/store/projects.h"
#include "models/store/recovery.h"

#include <QDir>
#include <QStandardPaths>

namespace runboard {

namespace {

constexpr QFile::Permissions othersAccess =
    QFile::ReadGroup | QFile::WriteGroup | QFile::ExeGroup | QFile::ReadOther | QFile::WriteOther | QFile::ExeOther;

bool isOpenToOthers(const QString &path)
{
    return QFile::permissions(path).testAnyFlags(othersAccess);
}

/// As /tmp is, even while it is empty.
bool isOpenForWriting(const QString &path)
{
    return QFile::permissions(path).testFlag(QFile::WriteOther);
}

bool closeToOthers(const QString &path)
{
    // For root, Qt reports every permission of the user as granted.
    const QFile::Permissions owners = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    return QFile::setPermissions(path, QFile::permissions(path) & owners);
}

} // namespace

DataDirectory::DataDirectory(QString path, Vocabularies vocabularies)
    : m_path(std::move(path))
    , m_vocabularies(vocabularies)
{
}

QString DataDirectory::defaultPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/runboard"_s;
}

Done DataDirectory::prepare() const
{
    if (!QDir().mkpath(m_path) || !QFileInfo(m_path).isWritable()) {
        return failure(
            Error::Kind::Storage,
            Tr::tr("Cannot write to the folder %1. Check its permissions, or choose another with --data-dir.")
                .arg(m_path));
    }
    if (!isOpenToOthers(m_path))
        return {};

    const QDir folder(m_path);
    const QDir::Filters everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    const QStringList own{u"runboard.sqlite*"_s, u"settings.ini*"_s, u"cache"_s, u"window.*"_s, u"sync-*.lock"_s};
    const bool isShared = m_path != defaultPath()
        && (folder.entryList(own, everything) != folder.entryList(everything) || isOpenForWriting(m_path));
    if (!isShared && closeToOthers(m_path))
        return {};
    // The user keeps other things there, so only ours are closed. SQLite and QSettings pass a file's mode on.
    folder.mkdir(u"cache"_s);
    for (const QString &file : {storeFile(), settingsFile()})
        std::ignore = QFile(file).open(QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
    for (const QFileInfo &entry : folder.entryInfoList(own, everything | QDir::NoSymLinks))
        closeToOthers(entry.filePath());
    return {};
}

Result<Database> DataDirectory::openStore() const
{
    return prepare().and_then([&] { return Database::open(storeFile(), m_vocabularies); });
}

Done DataDirectory::removeProject(Database &database, ProjectId id) const
{
    return store::removeProject(database, id).map([&] { QDir(cache(id)).removeRecursively(); });
}

QString DataDirectory::takeDamageNotice() const
{
    return recovery::takeNotice(storeFile());
}

QString DataDirectory::storeFile() const
{
    return m_path + u"/runboard.sqlite"_s;
}

QString DataDirectory::indexFile() const
{
    return m_path + u"/cache/index.sqlite"_s;
}

QString DataDirectory::settingsFile() const
{
    return m_path + u"/settings.ini"_s;
}

QString DataDirectory::windowLockFile() const
{
    return m_path + u"/window.lock"_s;
}

QString DataDirectory::syncLockFile(ProjectId id) const
{
    return m_path + u"/sync-%1.lock"_s.arg(qint64(id));
}

QString DataDirectory::inCache(const QString &name) const
{
    QDir(m_path).mkdir(u"cache"_s);
    return m_path + u"/cache/"_s + name;
}

QString DataDirectory::replyCache(ProjectId id) const
{
    return cache(id) + u"/replies"_s;
}

QString DataDirectory::logCache(ProjectId id) const
{
    return cache(id) + u"/logs"_s;
}

QString DataDirectory::cache(ProjectId id) const
{
    return m_path + u"/cache/%1"_s.arg(qint64(id));
}

} // namespace runboard
