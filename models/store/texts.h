#pragma once

#include "models/domain/projects/project.h"
#include "models/store/query.h"

#include <QHash>

namespace runboard {

/// Gives each text of a project one id. It lives for one transaction, so a rollback leaves no stale ids behind.
class TextWriter
{
public:
    TextWriter(SqlConnection &sql, ProjectId project);

    qint64 operator()(const QString &text);
    /// Without adding it.
    std::optional<qint64> find(const QString &text);

private:
    SqlConnection &m_sql;
    ProjectId m_project;
    Query m_find;
    Query m_insert;
    QHash<QString, qint64> m_ids;
};

/// Turns ids back into texts, which then share their memory through `cache`.
class TextReader
{
public:
    TextReader(SqlConnection &sql, QHash<qint64, QString> &cache);

    QString operator()(qint64 id);

private:
    Query m_find;
    QHash<qint64, QString> &m_cache;
};

} // namespace runboard
