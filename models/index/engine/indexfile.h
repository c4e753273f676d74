#pragma once

#include "models/domain/projects/project.h"
#include "models/store/database.h"
#include "models/store/sqlconnection.h"

#include "models/store/datadirectory.h"
#include "models/store/must.h"
#include <QHash>

namespace runboard::indexing {

using store::Failure;
using store::must;

/// Another process has changed what the work relied on, so it starts again.
struct Interference
{
};

/// Has the file emptied and rebuilt.
[[noreturn]] void throwDamaged();

/// One connection to the index's SQLite file.
class IndexFile
{
public:
    /// Starts the file afresh if other code has written it.
    explicit IndexFile(const DataDirectory &directory);

    bool isReplaced();

    SqlConnection &sql() { return *m_sql; }
    /// By id, for a `TextReader`.
    QHash<qint64, QString> &texts() { return m_texts; }
    bool isInTransaction();
    bool isWriting();

    /// Deletes all that is known of a project. The caller holds the transaction.
    void forget(ProjectId project);

private:
    void connect();
    bool isOfThisBuild();

    QString m_path;
    std::optional<SqlConnection> m_sql;
    std::optional<int> m_generation;
    QHash<qint64, QString> m_texts;
};

} // namespace runboard::indexing
