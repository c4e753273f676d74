#pragma once

#include "models/formats/log.h"
#include "models/sync/pass/syncpass.h"

/// What is fetched only to explain a failure: logs and test reports.
namespace runboard::failuredetails {

struct FetchedLog
{
    std::shared_ptr<const Log> log;
    Outcome outcome = Outcome::Unknown;
};

struct FetchedTests
{
    /// Oldest first.
    std::vector<TestReport> reports;
    /// What was left out, and why.
    QStringList notes;
};

/// From the cache or the server. If the job's annotations tell nothing, its error lines are stored in their place.
[[nodiscard]] Result<FetchedLog> fetchLog(SyncPass &pass, const Link &job, const Call &call);
/// The same, unasked, for the failures of these runs whose annotations tell nothing.
void readErrorsFromLogs(SyncPass &pass, std::vector<Run> runs, const Call &call);
/// `run` has its artifacts.
[[nodiscard]] Result<FetchedTests> fetchTests(SyncPass &pass, const Run &run, const Call &call);

} // namespace runboard::failuredetails
