#pragma once

#include "models/analysis/explainedrun.h"
#include "models/analysis/statistics.h"

namespace runboard {

/// One job of one workflow, over many runs.
struct JobStatistics
{
    QString key;
    JobRef latest;
    int runs = 0;
    /// By last attempt.
    PassCount results;
    int passesOnRetry = 0;
    /// Decided results in a row, up to the latest, that were no pass.
    int failingFor = 0;
    std::optional<Seconds> median;
    std::optional<Seconds> p95;
    std::optional<Seconds> medianQueue;
    Seconds runnerTime{};
};

/// Workflow plus name.
QString jobKey(JobRef job);

/// The worst first. `runs` are newest first.
std::vector<JobStatistics> jobStatistics(std::span<const RunPtr> runs);

} // namespace runboard
