#include "models/store/datadirectory.h"

#include "models/domain/base/text.h"
#include "models/store/projects.h"
#include "models/store/recovery.h"

#include "models/domain/base/wholefile.h"
#include "models/platform/fileaccess.h"
#include "models/store/masking.h"
#include "models/store/processlock.h"
#include "models/store/sqlitefile.h"
#include <QDir>
#include <QStandardPaths>

namespace runboard {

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
    const QStringList own = dataFolderEntries();
    const bool isShared = m_path != defaultPath()
        && (folder.entryList(own, everything) != folder.entryList(everything) || isForEveryone(m_path));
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
    return prepare().and_then([&] {
        // What a killed export or import has left is a whole store.
        if (QFileInfo::exists(transferFolder())) {
            if (ProcessLock unused(transferLockFile()); unused.tryLock())
                QDir(transferFolder()).removeRecursively();
        }
        // An earlier format cached logs and replies with their secrets.
        return Database::open(storeFile(), m_vocabularies, [&] {
            for (const QFileInfo &folder : QDir(m_path + u"/cache"_s).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
                QDir(folder.filePath()).removeRecursively();
            std::ignore = discardIndex();
        });
    });
}

Done DataDirectory::removeProject(Database &database, ProjectId id) const
{
    return store::removeProject(database, id).and_then([&] {
        for (const QFileInfo &copy : QDir(m_path).entryInfoList({u"runboard.sqlite.damaged-*"_s}, QDir::Files))
            QFile::remove(copy.filePath());
        return purge(database, id);
    });
}

Done DataDirectory::maskSecrets(Database &database, ProjectId id) const
{
    return database.write([id](SqlConnection &sql) { return store::maskStoredSecrets(sql, id); })
        .and_then([&](bool hadSecrets) { return hadSecrets ? purge(database, id) : Done(); });
}

Done DataDirectory::purge(Database &database, ProjectId id) const
{
    QDir(cache(id)).removeRecursively();
    // The index cannot forget single words, so it is rebuilt.
    return discardIndex().and_then([&] { return database.purge(); });
}

Done DataDirectory::discardIndex() const
{
    constexpr int busyMilliseconds = 30'000;
    try {
        if (QFileInfo(indexFile()).size() > 0) {
            SqlConnection sql(indexFile().toStdString(), SQLite::OPEN_READWRITE, busyMilliseconds);
            SqliteFile(sql).empty();
        }
        return {};
    } catch (const SQLite::Exception &exception) {
        return failure(Error::Kind::Storage,
                       Tr::tr("Cannot empty the index %1 (%2). Close Runboard and delete that file.")
                           .arg(indexFile(), QString::fromUtf8(exception.what())));
    }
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

QString DataDirectory::webhookLockFile() const
{
    return m_path + u"/sync-webhook.lock"_s;
}

QString DataDirectory::transferFolder() const
{
    return m_path + u"/cache/transfer"_s;
}

QString DataDirectory::transferLockFile() const
{
    return m_path + u"/runboard.sqlite.transfer.lock"_s;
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
