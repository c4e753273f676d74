#include "models/index/engine/conclusions.h"

namespace runboard::indexing {

std::optional<QByteArray> storedConclusion(IndexedProject &project, const QString &workflowId, const QString &branch)
{
    Query row(project.sql(), "SELECT value FROM conclusions WHERE project = ? AND workflow = ? AND branch = ?");
    return row.with(project.id(), workflowId, branch).nextRow() ? std::optional(row.bytes()) : std::nullopt;
}

void saveConclusion(IndexedProject &project, const QString &workflowId, const QString &branch, const QByteArray &value)
{
    Query(project.sql(), "INSERT OR REPLACE INTO conclusions VALUES (?, ?, ?, ?)")
        .run(project.id(), workflowId, branch, value);
}

void forgetConclusion(IndexedProject &project, const QString &workflowId, const QString &branch)
{
    Query(project.sql(), "DELETE FROM conclusions WHERE project = ? AND workflow = ? AND branch = ?")
        .run(project.id(), workflowId, branch);
}

} // namespace runboard::indexing
