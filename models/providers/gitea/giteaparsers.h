#pragma once

#include "models/domain/runs/run.h"
#include "models/formats/json.h"

/// Pure functions from Gitea's JSON to domain values.
namespace runboard::gitea {

/// The releases in which the API gained something, as `releaseOf()` counts them.
inline constexpr int firstWithReruns = 26;
inline constexpr int firstWithAttempts = 27;
inline constexpr int firstWithCancel = 28;

/// The key of the hint that holds the server's version.
QString versionHint();
/// 25 for "1.25.5" and 28 for "28.4.0", as Gitea dropped its "1." there; 0 if it cannot be told.
int releaseOf(const QString &version);
bool isForgejoVersion(const QString &version);
bool isForgejoRun(const Json &run);

/// When a run was created or, where the server does not say, the nearest that it does say.
std::optional<Time> timeOf(const Json &run);
/// Its attempt is 0: the jobs tell.
std::optional<Run> parseRun(const Json &body);
/// Dates no run of a list later than the one above it. A re-run moves the start that stands in for a run's creation,
/// and an old commit's result must not pass for the latest.
std::vector<Run> datedInListOrder(std::vector<Run> runs);
std::optional<Job> parseJob(const Json &body);

/// An entry of /actions/tasks, which is one execution of a job. It has no id that the other lists know.
Job parseTask(const Json &body);

} // namespace runboard::gitea
