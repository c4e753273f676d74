#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Fetches the workflow file of each of these runs, unless a stored one was for a run that had all of its jobs.
void fetchWorkflowFiles(SyncPass &pass, const std::vector<JobNames> &jobNameSets, const Call &call);

} // namespace runboard
