#pragma once

#include "models/domain/project.h"
#include "models/domain/run.h"
#include "models/store/query.h"

#include <QDateTime>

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
