#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// What the savings need of one run: when its jobs ran, and what they caught.
struct RunLoad
{
    /// A job of the first attempt that ran to its end, in seconds from the run's creation.
    struct Stretch
    {
        QString job;
        QString labels;
        int pricePeriod = 0;
        Seconds from{};
        Seconds to{};
    };

    /// A failure that no re-run undid, and that is no gate's, no machine's and no time limit's.
    struct Catch
    {
        QString job;
        JobId id{};
        /// Its first error's symptom and key; empty if it has no readable one.
        QString symptom;
        QString errorKey;
    };

    /// Only of a run that is not watched, as one that is may have to finish.
    std::vector<Stretch> stretches;
    std::vector<Catch> catches;
    /// The jobs that were stopped or skipped, which say nothing.
    QStringList undecided;

    static RunLoad of(const ExplainedRun &run, bool isWatched);
};

} // namespace runboard
