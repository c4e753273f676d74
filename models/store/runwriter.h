#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include "models/store/database.h"

#include <span>

/// The store is an archive: these add and update, and never delete a result.
namespace runboard::store {

/// Saves runs as a list gave them, without their jobs. One that changed has its jobs due again.
/// With `reusesIds`, a stored run that has the id of one of these but another start is kept as "id~start".
/// Returns whether anything was new.
[[nodiscard]] Result<bool> saveRuns(Database &database, ProjectId project, std::span<const Run> runs,
                                    bool reusesIds = false);

/// Saves the jobs, annotations, artifacts and `fetchState` of stored runs. Returns whether anything was new.
[[nodiscard]] Result<bool> saveDetails(Database &database, ProjectId project, std::span<const Run> runs);

/// For rows that held a place and no result.
[[nodiscard]] Done removeJobs(Database &database, ProjectId project, const RunId &run, std::span<const JobId> jobs);

/// For a service whose lists of runs count no attempts.
[[nodiscard]] Done saveAttempt(Database &database, ProjectId project, const Run &run);

/// Queues forbidden and missing runs, logs and test reports for fetching again, as another token may see them.
[[nodiscard]] Done retryRefused(Database &database, ProjectId project);

} // namespace runboard::store
