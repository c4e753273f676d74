#include "models/store/recovery.h"

#include "models/domain/base/text.h"
#include "models/store/database.h"
#include "models/store/processlock.h"
#include "models/store/salvage.h"
#include "models/store/sqlconnection.h"

#include <QDateTime>
#include <QFile>

#include "models/store/sqlitefile.h"
#include <QSaveFile>

namespace runboard::recovery {
namespace {

QString noticeFile(const QString &path)
{
    return path + u".notice"_s;
}

QString accountOf(const Salvaged &salvaged)
{
    if (salvaged.projects == 0)
        return Tr::tr("A new one has been started: add your projects again.");
    const QString runs = Tr::tr("%Ln runs", nullptr, int(salvaged.runs));
    if (salvaged.isWhole)
        return Tr::tr("A new one has all of its history (%1).").arg(runs);
    return (salvaged.namelessProjects > 0
                ? Tr::tr(
                      "A new one has every row that could be read (%1). The names and settings of projects were lost: add them again, and they get their history back.")
                : Tr::tr(
                      "A new one has every row that could be read (%1), and a sync fetches what the servers still have of the rest."))
        .arg(runs);
}

/// Absent if it is left as it was, also because another process has rebuilt it.
std::optional<Salvaged> rebuild(SqliteFile store, std::optional<int> generation, const QString &aside,
                                const QString &fresh)
{
    try {
        if (store.hasMoved() || (store.generation() && store.generation() != generation) || !store.copyTo(aside))
            return std::nullopt;
        std::optional<Salvaged> salvaged = salvage(aside, fresh);
        if (salvaged) {
            SqlConnection sound(fresh.toStdString(), SQLite::OPEN_READWRITE);
            SqliteFile(sound).startGeneration();
            store.replaceWith(sound);
        }
        return salvaged;
    } catch (const SQLite::Exception &) {
        return std::nullopt;
    }
}

} // namespace

void setAside(SqlConnection &damaged, const QString &path, std::optional<int> generation)
{
    ProcessLock lock(path + u".recovery.lock"_s);
    if (!lock.tryLock(10min))
        return;

    const QString aside = path + QDateTime::currentDateTime().toString(u"'.damaged-'yyyyMMdd-HHmmss-zzz"_s);
    const QString fresh = path + u".new"_s;
    QFile::remove(fresh);
    const std::optional<Salvaged> salvaged = rebuild(SqliteFile(damaged), generation, aside, fresh);
    QFile::remove(fresh);
    // Most likely the disk is full. An empty store in its place would hide the history, so the next use tries again.
    if (!salvaged) {
        QFile::remove(aside);
        QFile::remove(aside + u"-wal"_s);
        return;
    }
    if (QSaveFile notice(noticeFile(path)); notice.open(QIODevice::WriteOnly)) {
        notice.write(Tr::tr("The store was damaged, and is kept as %1. %2").arg(aside, accountOf(*salvaged)).toUtf8());
        notice.commit();
    }
}

QString takeNotice(const QString &path)
{
    QFile file(noticeFile(path));
    if (!file.open(QIODevice::ReadOnly))
        return {};
    QString notice = QString::fromUtf8(file.readAll());
    file.remove();
    return notice;
}

} // namespace runboard::recovery
