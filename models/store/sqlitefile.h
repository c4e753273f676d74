#pragma once

#include "models/store/sqlconnection.h"

namespace runboard {

/// A database is replaced inside its own file, as Windows cannot rename or delete an open one, and elsewhere that would
/// part it from its log. Those who have it open notice by its generation.
class SqliteFile
{
public:
    explicit SqliteFile(SqlConnection &sql)
        : m_sql(sql)
    {
    }

    /// Absent if its header cannot be read.
    std::optional<int> generation() const;
    void startGeneration();
    /// The user has deleted or replaced the file.
    bool hasMoved() const;

    /// These two work however damaged it is, wholly or not at all, and leave nothing of what it held.
    void empty();
    void replaceWith(SqlConnection &other);

    /// Its bytes and those of its log, as they are.
    bool copyTo(const QString &path) const;

private:
    SqlConnection &m_sql;
};

} // namespace runboard
