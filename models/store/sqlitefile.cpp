#include "models/store/sqlitefile.h"

#include "models/store/query.h"
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QRandomGenerator>
#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

namespace runboard {

namespace {

/// While `work` runs, SQLite takes the database for an empty one.
void ignoringContents(SqlConnection &sql, const std::function<void()> &work)
{
    // A read first opens its log, if it has one.
    sql.tryExec("SELECT count(*) FROM sqlite_schema");
    {
        sqlite3_db_config(sql.getHandle(), SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
        const auto restore =
            qScopeGuard([&] { sqlite3_db_config(sql.getHandle(), SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr); });
        work();
    }
    sql.tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
}

} // namespace

std::optional<int> SqliteFile::generation() const
{
    try {
        Query row(m_sql, "PRAGMA application_id");
        return row.nextRow() ? std::optional(int(row.integer())) : std::nullopt;
    } catch (const SQLite::Exception &exception) {
        if (exception.getErrorCode() != SQLITE_NOTADB && exception.getErrorCode() != SQLITE_CORRUPT)
            throw;
        return std::nullopt;
    }
}

void SqliteFile::startGeneration()
{
    m_sql.exec("PRAGMA application_id = " + std::to_string(QRandomGenerator::global()->bounded(1, INT_MAX)));
}

bool SqliteFile::hasMoved() const
{
    int moved = 0;
    sqlite3_file_control(m_sql.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

void SqliteFile::empty()
{
    ignoringContents(m_sql, [this] { m_sql.exec("VACUUM"); });
}

void SqliteFile::replaceWith(SqlConnection &other)
{
    ignoringContents(m_sql, [&] {
        if (const int result = SQLite::Backup(m_sql, other).executeStep(); result != SQLITE_DONE)
            throw SQLite::Exception(sqlite3_errstr(result), result);
    });
}

bool SqliteFile::copyTo(const QString &path) const
{
    // Through SQLite's own handle, as on POSIX closing another would drop this process's locks.
    sqlite3_file *source = nullptr;
    sqlite3_int64 size = 0;
    sqlite3_file_control(m_sql.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void *>(&source));
    QFile copy(path);
    if (!source || !source->pMethods || source->pMethods->xFileSize(source, &size) != SQLITE_OK
        || !copy.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner))
        return false;
    QByteArray block(1 << 16, Qt::Uninitialized);
    for (sqlite3_int64 done = 0; done < size; done += block.size()) {
        block.truncate(size - done);
        if (source->pMethods->xRead(source, block.data(), int(block.size()), done) != SQLITE_OK
            || copy.write(block) != block.size())
            return false;
    }
    const QString log = QString::fromStdString(m_sql.getFilename()) + u"-wal"_s;
    return copy.flush() && (QFileInfo(log).size() == 0 || QFile::copy(log, path + u"-wal"_s));
}

} // namespace runboard
