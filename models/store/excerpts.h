#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include "models/store/database.h"
#include "models/store/sqlconnection.h"

#include <span>

namespace runboard::store {

struct Excerpt
{
    Link job;
    std::optional<Time> started;
    StoredLog::State state = StoredLog::State::Read;
    /// An empty one leaves what is stored.
    QByteArray text;
};

[[nodiscard]] Result<bool> saveExcerpts(Database &database, ProjectId project, std::span<const Excerpt> excerpts);
/// Empty if it is not stored.
[[nodiscard]] Result<QByteArray> excerptText(Database &database, qint64 id);

/// The texts of those that were stored last.
[[nodiscard]] Result<QByteArrayList> latestExcerpts(Database &database, ProjectId project, int most);

/// Formats 2 to 6 kept a few lines of a log as annotations. They become its excerpt until the log has been read again.
void convertErrorLines(SqlConnection &sql);

/// Up to format 10 an excerpt ended at a size, whatever failures it then lacked.
void markCutExcerpts(SqlConnection &sql);

} // namespace runboard::store
