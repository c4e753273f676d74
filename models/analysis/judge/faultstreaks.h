#pragma once

#include "models/analysis/judge/latestresults.h"
#include "models/analysis/judge/observations.h"
#include "models/analysis/judge/state.h"

namespace runboard {

/// The runs in a row that have had one fault, up to now.
struct FaultStreak
{
    /// The jobs whose latest result has it.
    std::vector<const Streak *> jobs;
    /// Empty for jobs that only began to fail together.
    QStringList symptoms;
    const JobError *error = nullptr;
    const ExplainedRun *firstBad = nullptr;
    const ExplainedRun *lastGood = nullptr;
    int failures = 0;
    bool isIntermittent = false;
    bool isConfirmed = false;
};

/// Every failure that stands, by its error, or where that is not known by the run in which its job began to fail.
std::vector<FaultStreak> standingFaults(const Observations &observations, const LatestResults &latest);

/// The fault of each of these groups: jobs that one run broke, whatever their errors.
std::vector<FaultStreak> faultsOfJobs(const Observations &observations, const std::vector<const Streak *> &streaks);

/// Whether a streak that is over had been a confirmed breakage, and its error did not merely move to another job.
bool wasRealFix(const Observations &observations, const Streak &streak);

} // namespace runboard
