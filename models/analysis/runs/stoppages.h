#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// Jobs of one run that were stopped for one cause.
struct Stoppage
{
    Cause cause = Cause::Unknown;
    int jobs = 0;
    int inferred = 0;
    int neverStarted = 0;
    Seconds timeLost{};
    /// Who or what did it, the most frequent first.
    QStringList by;
    /// Absent if the run was cancelled before it had any job.
    std::optional<JobMention> first;

    void addCounts(const Stoppage &other);
};

/// Of these jobs, the cause that stopped the most first.
std::vector<Stoppage> stoppagesIn(const ExplainedRun &run, const std::vector<const Execution *> &jobs);
/// The failed job that stopped this one where that is known, else whoever its cancellation names.
QString culpritOf(const ExplainedRun &run, const Execution &job);

} // namespace runboard
