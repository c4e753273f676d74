#pragma once

#include "models/analysis/explainedrun.h"

namespace runboard {

/// Jobs stopped for one cause, in one run or in many.
struct Stoppage
{
    Cause cause = Cause::Unknown;
    int jobs = 0;
    int inferred = 0;
    int neverStarted = 0;
    Seconds timeLost{};
    /// Who or what did it, the most frequent first.
    QStringList by;
    /// The first such job of the latest run. It has no job if the run was cancelled before it had any.
    JobRef latest;
};

struct CancellationGroup
{
    Stoppage total;
    /// Newest first.
    std::vector<Stoppage> runs;
};

/// Of these jobs of one run, the cause that stopped the most first.
std::vector<Stoppage> stoppagesIn(const ExplainedRun &run, const std::vector<const Execution *> &jobs);

/// The costliest cause first. `runs` are newest first.
std::vector<CancellationGroup> groupCancellations(std::span<const RunPtr> runs);

/// "@ana and @bo".
QString culpritsText(const Stoppage &stoppage);

} // namespace runboard
