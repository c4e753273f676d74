#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/runs/statistics.h"

#include <map>

namespace runboard {

/// The results and times of some runs, or of one job in them. Like every tally, it can be added up over periods.
struct Figures
{
    std::map<Outcome, int> outcomes;
    /// Of passes, and of failures. Those of runs are of their first attempts, as a re-run repeats only some jobs.
    Histogram durations;
    Histogram failedDurations;
    Seconds runnerTime{};
    std::map<Cause, Seconds> timeLost;
    /// Queue times, by runner labels.
    std::map<QString, Histogram> waits;

    /// Its runner time, time lost and queue time, but not its result.
    void addTimes(const Execution &job);
    void add(const Figures &other);

    /// Of passes, or of failures where nothing passed.
    const Histogram &typicalDurations() const { return durations.bars().empty() ? failedDurations : durations; }
    int count() const;
    PassCount results() const;
    Seconds totalTimeLost() const;
    /// Absent without runner time.
    std::optional<double> shareLost() const;
    Histogram allWaits() const;
};

struct RunTally
{
    Figures figures;
    /// The results and durations of the watched runs among them. Those of a merge queue would count each commit twice.
    Figures watched;
    std::map<FetchState, int> fetchStates;
    bool hasAllJobs = true;
    /// When the first and the last were created.
    Time oldest = Time::max();
    Time newest = Time::min();
    std::vector<FileProblem> unreadableFiles;

    static RunTally of(const ExplainedRun &run, bool isWatched);
    void addOlder(const RunTally &older);
};

} // namespace runboard
