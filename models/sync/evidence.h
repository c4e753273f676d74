#pragma once

#include "models/analysis/lastpass.h"
#include "models/analysis/testresults.h"
#include "models/formats/log.h"
#include "models/sync/syncpass.h"

/// What is fetched only to explain a failure: logs, commits and test reports.
namespace runboard::evidence {

struct OpenedLog
{
    std::shared_ptr<const Log> log;
    std::vector<int> errors;
};

/// From the cache or the server. If the job's annotations tell nothing, its error lines are stored in their place.
[[nodiscard]] Result<OpenedLog> openLog(SyncPass &pass, const Link &job, const Call &call);

/// The same, unasked, for the failures of these runs whose annotations tell nothing.
void readErrorsFromLogs(SyncPass &pass, std::vector<Run> runs, const Call &call);

[[nodiscard]] Result<Comparison> compare(SyncPass &pass, const Link &job, const Link &lastPass, const Call &call);

/// `run` has its artifacts.
[[nodiscard]] Result<TestResults> readTests(SyncPass &pass, const ExplainedRun &run, const Call &call);

} // namespace runboard::evidence
