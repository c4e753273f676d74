#pragma once

#include "models/domain/base/timestamps.h"
#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include "models/store/database.h"
#include "models/store/sqlconnection.h"
#include <QByteArray>
#include <QDateTime>
#include <QString>

namespace runboard {

/// A prepared statement that speaks our types. It throws, so it lives inside `Database::read` or `write`.
class Query
{
public:
    Query(SqlConnection &sql, const std::string &text)
        : m_sql(sql)
        , m_statement(sql.borrow(text))
    {
    }

    ~Query() { m_sql.giveBack(std::move(m_statement)); }
    Q_DISABLE_COPY_MOVE(Query)

    /// Starts afresh with these parameters.
    template <typename... Values>
    Query &with(const Values &...values)
    {
        m_statement->reset();
        [[maybe_unused]] int index = 0;
        (bind(++index, values), ...);
        return *this;
    }

    /// Returns how many rows it changed.
    template <typename... Values>
    int run(const Values &...values)
    {
        return with(values...).m_statement->exec();
    }

    /// Ends its hold on the rows that it has not read.
    void finish() { m_statement->reset(); }

    bool nextRow()
    {
        m_column = 0;
        return m_statement->executeStep();
    }

    // Each of these reads the next column of the row.
    qint64 integer() { return column().getInt64(); }
    bool flag() { return integer() != 0; }
    Time time() { return timeFromEpoch(integer()); }

    QString text()
    {
        const SQLite::Column value = column();
        const char *characters = value.getText();
        return QString::fromUtf8(characters, value.getBytes());
    }

    QByteArray bytes()
    {
        const SQLite::Column value = column();
        const auto *data = static_cast<const char *>(value.getBlob());
        return {data, value.getBytes()};
    }

    std::optional<qint64> optionalInteger()
    {
        const SQLite::Column value = column();
        return value.isNull() ? std::nullopt : std::optional<qint64>(value.getInt64());
    }

    std::optional<bool> optionalFlag()
    {
        const std::optional<qint64> number = optionalInteger();
        return number ? std::optional(*number != 0) : std::nullopt;
    }

    std::optional<Time> optionalTime()
    {
        const std::optional<qint64> seconds = optionalInteger();
        return seconds ? std::optional(timeFromEpoch(*seconds)) : std::nullopt;
    }

private:
    SQLite::Column column() { return m_statement->getColumn(m_column++); }

    template <typename Value>
        requires std::is_integral_v<Value> || std::is_enum_v<Value>
    void bind(int index, Value value)
    {
        m_statement->bind(index, int64_t(value));
    }

    template <typename Value>
    void bind(int index, const std::optional<Value> &value)
    {
        if (value)
            bind(index, *value);
        else
            m_statement->bind(index);
    }

    void bind(int index, Time value) { bind(index, epochSeconds(value)); }
    void bind(int index, const QString &value) { m_statement->bind(index, value.toStdString()); }
    void bind(int index, const QByteArray &value) { m_statement->bind(index, value.constData(), int(value.size())); }

    SqlConnection &m_sql;
    std::unique_ptr<SQLite::Statement> m_statement;
    int m_column = 0;
};

} // namespace runboard

/// SQL that several parts of the store share.
namespace runboard::store {

/// Selects the id of each workflow's latest run in the project ?1. It seeks from one workflow to the next in
/// `runs_by_workflow`, where GROUP BY would scan all of that index.
inline constexpr auto latestRunOfEachWorkflow = R"(
    WITH RECURSIVE used(workflow) AS (
        SELECT min(workflow_id) FROM runs WHERE project = ?1
        UNION ALL
        SELECT (SELECT min(workflow_id) FROM runs WHERE project = ?1 AND workflow_id > used.workflow)
        FROM used WHERE used.workflow IS NOT NULL)
    SELECT (SELECT id FROM runs WHERE project = ?1 AND workflow_id = used.workflow ORDER BY created DESC LIMIT 1) FROM used)";

inline qint64 latestRevision(SqlConnection &sql, ProjectId project)
{
    Query latest(sql, "SELECT max(revision) FROM runs WHERE project = ?");
    latest.with(project).nextRow();
    return latest.integer();
}

/// It follows the clock, so that a store that was restored or started anew does not repeat a revision that the index
/// has seen.
inline qint64 nextRevision(SqlConnection &sql, ProjectId project)
{
    return std::max(latestRevision(sql, project) + 1, QDateTime::currentMSecsSinceEpoch());
}

/// Returns whether there is such a run.
inline bool revise(SqlConnection &sql, ProjectId project, const RunId &run)
{
    return Query(sql, "UPDATE runs SET revision = ? WHERE project = ? AND remote_id = ?")
               .run(nextRevision(sql, project), project, run.value)
        > 0;
}

} // namespace runboard::store
