#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/analysis/runs/mentions.h"
#include "models/analysis/runs/stoppages.h"

#include <map>

namespace runboard {

struct StoppedRun
{
    RunHeader run;
    QString title;
    Outcome outcome = Outcome::Unknown;
    Stoppage stoppage;
};

/// All that one cause has stopped.
struct CancellationGroup
{
    struct Culprit
    {
        int runs = 0;
        /// Where it was last named, and its place among that run's.
        RunHeader latest;
        int place = 0;
    };

    static constexpr size_t mostRunsListed = 200;

    /// Without its culprits and its first job.
    Stoppage total;
    int runCount = 0;
    QHash<QString, Culprit> culprits;
    /// The latest, newest first.
    std::vector<StoppedRun> runs;

    /// The most frequent first.
    QStringList rankedCulprits() const;
};

struct CancellationTally
{
    std::map<Cause, CancellationGroup> groups;

    static CancellationTally of(const ExplainedRun &run);
    void addOlder(const CancellationTally &older);

    /// The costliest cause first.
    std::vector<CancellationGroup> ranked() const;
};

} // namespace runboard
