#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/analysis/runs/mentions.h"

#include <QHash>

namespace runboard {

/// The jobs in which something was seen.
struct Occurrences
{
    /// One job of one workflow, over all runs.
    struct Place
    {
        JobMention latest;
        int times = 0;
    };

    int jobCount = 0;
    int runCount = 0;
    Time firstSeen = Time::max();
    Time lastSeen = Time::min();
    /// By `jobKey()`.
    QHash<QString, Place> byJob;

    /// For the jobs of one run, each once.
    void addInRun(const JobMention &job);
    void addOlder(const Occurrences &older);
    /// By workflow, then by name.
    std::vector<Place> places() const;
};

/// Calls `visit(JobRef)` for the run's executions, then for its reports.
template <typename Visit>
void forEachSpeaker(const ExplainedRun &run, Visit visit)
{
    for (const auto *list : {&run.executions, &run.reports}) {
        for (const Execution &job : *list)
            visit(JobRef{&run, &job});
    }
}

} // namespace runboard
