#include "models/store/salvage.h"

#include "models/domain/base/text.h"
#include "models/store/codehostrecords.h"
#include "models/store/encoding/pagescanner.h"
#include "models/store/excerpts.h"
#include "models/store/inventedrows.h"
#include "models/store/query.h"
#include "models/store/schema.h"

#include <QFile>
#include <QScopeGuard>

#include <SQLiteCpp/Transaction.h>
#include <map>
#include <set>
#include <span>

namespace runboard::recovery {

namespace {

using Value = ScannedRecord::Value;

/// A page does not say which table it belongs to, but no two of our tables or indexes have records of one shape.
class TableShape
{
public:
    TableShape(SqlConnection &sql, std::string name, bool hasRowid)
        : m_sql(sql)
        , m_name(std::move(name))
        , m_hasRowid(hasRowid)
    {
        // A table without rowid keeps its key in front.
        Query columns(sql, R"(
            SELECT name, type, "notnull", pk > 0, dflt_value IS NOT NULL FROM pragma_table_info(?1)
            ORDER BY iif(?2 OR pk = 0, 1000 + cid, pk))");
        for (columns.with(QString::fromStdString(m_name), hasRowid); columns.nextRow();) {
            Column &column = m_columns.emplace_back(Column{columns.text().toStdString()});
            const QString type = columns.text();
            column.type = (type == u"INTEGER"    ? Value(qint64())
                               : type == u"TEXT" ? Value(ScannedRecord::Text())
                                                 : Value(QByteArray()))
                              .index();
            column.isRequired = columns.flag();
            column.isRowid = columns.flag() && hasRowid;
            // A row from before a column was added ends early.
            if (!columns.flag() && column.isRequired)
                m_fewestColumns = m_columns.size();
        }
    }

    bool fits(const ScannedRecord &record) const
    {
        const std::vector<Value> &values = record.values;
        if (record.rowid.has_value() != m_hasRowid || values.size() < m_fewestColumns
            || values.size() > m_columns.size())
            return false;
        return std::equal(
            values.begin(), values.end(), m_columns.begin(), [](const Value &value, const Column &column) {
                return std::holds_alternative<std::monostate>(value) ? !column.isRequired
                                                                     : value.index() == column.type && !column.isRowid;
            });
    }

    void insert(const ScannedRecord &record)
    {
        const size_t count = record.values.size();
        std::unique_ptr<SQLite::Statement> &insert = m_inserts[count];
        if (!insert) {
            std::string names;
            std::string places;
            for (const Column &column : std::span(m_columns).first(count)) {
                names += (names.empty() ? "" : ", ") + column.name;
                places += places.empty() ? "?" : ", ?";
            }
            insert = std::make_unique<SQLite::Statement>(
                m_sql, "INSERT OR IGNORE INTO " + m_name + " (" + names + ") VALUES (" + places + ')');
        }
        insert->reset();
        for (size_t index = 0; index < count; ++index)
            bind(*insert, int(index) + 1, m_columns[index].isRowid ? Value(*record.rowid) : record.values[index]);
        insert->exec();
    }

private:
    struct Column
    {
        std::string name;
        size_t type = 0;
        bool isRequired = false;
        bool isRowid = false;
    };

    static void bind(SQLite::Statement &statement, int index, const Value &value)
    {
        if (const auto *number = std::get_if<qint64>(&value))
            statement.bind(index, int64_t(*number));
        else if (const auto *text = std::get_if<ScannedRecord::Text>(&value))
            statement.bind(index, text->utf8.toStdString());
        else if (const auto *blob = std::get_if<QByteArray>(&value))
            statement.bind(index, blob->constData(), int(blob->size()));
        else
            statement.bind(index);
    }

    SqlConnection &m_sql;
    std::string m_name;
    bool m_hasRowid;
    std::vector<Column> m_columns;
    size_t m_fewestColumns = 0;
    std::map<size_t, std::unique_ptr<SQLite::Statement>> m_inserts;
};

/// The format of a store, and how many rows SQL finds in each of the tables that it can read to their end.
struct Survey
{
    int version = schema::currentVersion();
    std::map<std::string, qint64> rows;
};

/// Closing it moves the write-ahead log into the file, where the scan finds it.
Survey surveyOf(const QString &path)
{
    Survey survey;
    try {
        SqlConnection sql(path.toStdString(), SQLite::OPEN_READWRITE);
        if (const int version = schema::versionOf(sql); version > 0 && version < survey.version)
            survey.version = version;
        for (Query tables(sql, "SELECT name FROM sqlite_schema WHERE type = 'table'"); tables.nextRow();) {
            const std::string table = tables.text().toStdString();
            try {
                survey.rows[table] = sql.execAndGet("SELECT count(*) FROM " + table + " NOT INDEXED").getInt64();
            } catch (const SQLite::Exception &) {
                survey.rows.erase(table);
            }
        }
    } catch (const SQLite::Exception &) {
        survey.rows.clear();
    }
    return survey;
}

/// An entry of the index on a project's provider, server and id, which outlives the project's own row.
bool isProjectKey(const ScannedRecord &record)
{
    const auto &values = record.values;
    const auto isText = [](const Value &value) { return std::holds_alternative<ScannedRecord::Text>(value); };
    return !record.rowid && values.size() == 4 && std::all_of(values.begin(), values.end() - 1, isText)
        && std::holds_alternative<qint64>(values.back());
}

int restoreProjects(SqlConnection &sql, const std::vector<ScannedRecord> &keys)
{
    Query insert(sql, R"(
        INSERT OR IGNORE INTO projects (id, provider, server, remote_id, name, url, default_branch, archived)
        VALUES (?1, ?2, ?3, ?4, ?4, ?3, '', 0))");
    int restored = 0;
    for (const ScannedRecord &key : keys) {
        const auto text = [&](size_t index) {
            return QString::fromUtf8(std::get<ScannedRecord::Text>(key.values[index]).utf8);
        };
        restored += insert.run(std::get<qint64>(key.values[3]), text(0), text(1), text(2));
    }
    return restored;
}

/// Their ids would be given out again, and they would attach to another run or project.
void dropOrphans(SqlConnection &sql, const std::vector<std::string> &tables)
{
    Query parents(sql, R"(SELECT "table", "from" FROM pragma_foreign_key_list(?))");
    // Twice, as a run's jobs go with it.
    for (int round = 0; round < 2; ++round) {
        for (const std::string &table : tables) {
            if (!parents.with(QString::fromStdString(table)).nextRow())
                continue;
            const std::string parent = parents.text().toStdString();
            const std::string column = parents.text().toStdString();
            sql.exec(std::string("DELETE FROM ")
                         .append(table)
                         .append(" WHERE ")
                         .append(column)
                         .append(" NOT IN (SELECT id FROM ")
                         .append(parent)
                         .append(")"));
        }
    }
}

void makeLossesDue(SqlConnection &sql, const std::set<std::string> &incomplete)
{
    if (incomplete.contains("texts")) {
        // Rows still hold the ids of lost texts, which a new text must not get. A list repairs a run that seems older.
        sql.exec(R"(
            DELETE FROM sqlite_sequence WHERE name = 'texts';
            INSERT INTO sqlite_sequence SELECT 'texts', 100000 + max(
                (SELECT coalesce(max(id), 0) FROM texts), (SELECT coalesce(max(max(title, commit_id)), 0) FROM runs));
            UPDATE runs SET updated = updated - 1 WHERE EXISTS (
                SELECT 1 FROM json_each(json_array(workflow_id, workflow, title, event, status, branch, commit_id, url))
                WHERE value > 0 AND value NOT IN (SELECT id FROM texts)))");
    }
    if (incomplete.contains("texts") || incomplete.contains("jobs"))
        sql.exec("UPDATE runs SET details = 0 WHERE details < 4");
    // The ids of lost lists and names must not be given out again.
    if (incomplete.contains("test_lists"))
        sql.exec("UPDATE test_reports SET list = 0 WHERE list NOT IN (SELECT id FROM test_lists)");
    if (incomplete.contains("test_names"))
        sql.exec(R"(
            DELETE FROM sqlite_sequence WHERE name = 'test_names';
            INSERT INTO sqlite_sequence SELECT 'test_names', 100000 + coalesce(max(id), 0) FROM test_names)");
    if (incomplete.contains("test_reports"))
        sql.exec("DELETE FROM test_scans");
    if (incomplete.contains("coverage_files"))
        sql.exec("UPDATE coverage_artifacts SET state = 0 WHERE state = 1");
    if (!incomplete.empty())
        sql.exec(R"(
            UPDATE projects SET attempt_failed = 1, swept_at = NULL, listed_from = NULL, sync_state = NULL;
            DELETE FROM records WHERE kind = 0)");
}

Salvaged copyRows(QByteArrayView file, const Survey &survey, SqlConnection &sql)
{
    schema::migrate(sql, survey.version);
    std::vector<std::string> names;
    std::vector<ScannedRecord> projectKeys;
    {
        std::vector<TableShape> tables;
        for (Query list(sql,
                        "SELECT name, NOT wr FROM pragma_table_list WHERE schema = 'main' AND name NOT LIKE 'sqlite%'");
             list.nextRow();) {
            names.push_back(list.text().toStdString());
            tables.emplace_back(sql, names.back(), list.flag());
        }
        scanPages(file, [&](const ScannedRecord &record) {
            if (const auto table =
                    std::ranges::find_if(tables, [&](const TableShape &each) { return each.fits(record); });
                table != tables.end())
                table->insert(record);
            else if (isProjectKey(record))
                projectKeys.push_back(record);
        });
    }

    std::set<std::string> incomplete;
    for (const std::string &table : names) {
        const auto counted = survey.rows.find(table);
        if (counted == survey.rows.end()
            || counted->second != sql.execAndGet("SELECT count(*) FROM " + table).getInt64())
            incomplete.insert(table);
    }
    const int nameless = restoreProjects(sql, projectKeys);
    dropOrphans(sql, names);
    schema::migrate(sql);
    if (store::dropUnreadableRecords(sql) > 0)
        incomplete.insert("records");
    // If its header was lost, a store of an earlier format has been taken for the present one.
    schema::replaceInventedRows(sql);
    store::reindexRecords(sql);
    store::convertErrorLines(sql);
    Query(sql, "UPDATE runs SET revision = id + max(?, (SELECT max(revision) FROM runs))")
        .run(QDateTime::currentMSecsSinceEpoch());
    makeLossesDue(sql, incomplete);
    return {sql.execAndGet("SELECT count(*) FROM projects").getInt64(),
            sql.execAndGet("SELECT count(*) FROM runs").getInt64(), incomplete.empty(), nameless};
}

} // namespace

std::optional<Salvaged> salvage(const QString &damaged, const QString &fresh)
{
    const QString copy = fresh + u"-source"_s;
    const auto removeCopy = [&] {
        for (const QString &suffix : {QString(), u"-wal"_s, u"-shm"_s})
            QFile::remove(copy + suffix);
    };
    removeCopy();
    const auto tidy = qScopeGuard(removeCopy);
    if (!QFile::copy(damaged, copy))
        return std::nullopt;
    QFile::copy(damaged + u"-wal"_s, copy + u"-wal"_s);
    const Survey survey = surveyOf(copy);

    QFile file(copy);
    const uchar *bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    try {
        SqlConnection sql(fresh.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        QFile::setPermissions(fresh, QFile::ReadOwner | QFile::WriteOwner);
        SQLite::Transaction transaction(sql);
        const Salvaged salvaged = copyRows({bytes, bytes ? file.size() : 0}, survey, sql);
        transaction.commit();
        sql.exec("PRAGMA journal_mode = WAL");
        return salvaged;
    } catch (const SQLite::Exception &) {
        return std::nullopt;
    }
}

} // namespace runboard::recovery
