#include "models/store/database.h"

#include "models/domain/base/text.h"
#include "models/store/processlock.h"
#include "models/store/recovery.h"
#include "models/store/schema.h"
#include "models/store/sqlconnection.h"

#include "models/store/sqlitefile.h"
#include <QFileInfo>
#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

namespace runboard {
namespace {

constexpr int busyMilliseconds = 30'000;

} // namespace

Database::Database(QString path, Vocabularies vocabularies)
    : m_path(std::move(path))
    , m_vocabularies(vocabularies)
{
}

Database::Database(Database &&) noexcept = default;
Database &Database::operator=(Database &&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::open(const QString &path, Vocabularies vocabularies,
                                const std::function<void()> &beforeMigration)
{
    Database database(path, vocabularies);
    try {
        if (const Done connected = database.connect(beforeMigration); !connected)
            return failure(connected.error());
    } catch (const SQLite::Exception &exception) {
        return failure(database.errorFor(exception));
    }
    return database;
}

Done Database::connect(const std::function<void()> &beforeMigration)
{
    m_sql = std::make_unique<SqlConnection>(
        m_path.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, busyMilliseconds);
    m_generation = SqliteFile(*m_sql).generation();
    const int version = schema::versionOf(*m_sql);
    if (version > schema::currentVersion()) {
        // Closing would write its log into it.
        sqlite3_db_config(m_sql->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                          int(QFileInfo(m_path + u"-wal"_s).size() > 0), nullptr);
        return failure(
            Error::Kind::Storage,
            Tr::tr(
                "The store %1 was written by a newer Runboard (format %2). Update Runboard, or choose another folder with --data-dir.")
                .arg(m_path, QString::number(version)));
    }
    m_sql->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304");
    if (version == schema::currentVersion())
        return {};

    // SQLite does not wait its turn when two processes switch a new file to WAL at once.
    ProcessLock upgrading(m_path + u".lock"_s);
    upgrading.tryLock(busyMilliseconds);
    m_sql->exec("PRAGMA journal_mode = WAL");
    const bool isMigration = version > 0 && schema::versionOf(*m_sql) < schema::currentVersion();
    if (isMigration && beforeMigration)
        beforeMigration();
    const Done migrated = write([](SqlConnection &sql) { schema::migrate(sql); });
    return migrated && isMigration ? purge() : migrated;
}

bool Database::isReplaced() const
{
    const SqliteFile file(*m_sql);
    try {
        return file.hasMoved() || file.generation().value_or(m_generation.value_or(0)) != m_generation;
    } catch (const SQLite::Exception &) {
        return true;
    }
}

Done Database::copyTo(const QString &path)
{
    try {
        SQLite::Statement copy(*m_sql, "VACUUM INTO ?");
        copy.bind(1, path.toStdString());
        copy.exec();
        return {};
    } catch (const SQLite::Exception &exception) {
        return failure(errorFor(exception));
    }
}

Done Database::purge()
{
    try {
        m_sql->exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
        return {};
    } catch (const SQLite::Exception &exception) {
        return failure(errorFor(exception));
    }
}

Error Database::errorFor(const SQLite::Exception &exception)
{
    const QString cause = QString::fromUtf8(exception.what());
    if (m_sql && (exception.getErrorCode() == SQLITE_CORRUPT || exception.getErrorCode() == SQLITE_NOTADB)) {
        recovery::setAside(*m_sql, m_path, m_generation);
        return {Error::Kind::Storage, Tr::tr("The store %1 is damaged (%2).").arg(m_path, cause)};
    }
    return {
        Error::Kind::Storage,
        Tr::tr(
            "Cannot use the store %1 (%2). Check that its folder is writable and the disk is not full, or choose another with --data-dir.")
            .arg(m_path, cause)};
}

Done Database::inTransaction(const char *begin, const std::function<void(SqlConnection &)> &work)
{

    using enum SQLite::TransactionBehavior;
    try {
        SQLite::Transaction transaction(*m_sql, std::string_view(begin).ends_with("IMMEDIATE") ? IMMEDIATE : DEFERRED);
        if (isReplaced())
            return failure(Error::Kind::Storage, Tr::tr("The store %1 has been moved or rebuilt.").arg(m_path));
        work(*m_sql);
        transaction.commit();
        return {};
    } catch (const SQLite::Exception &exception) {
        return failure(errorFor(exception));
    }
}

} // namespace runboard
