#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/histogram.h"
#include "models/domain/statistics.h"

#include <map>

namespace runboard {

/// The results and times of some runs, or of one job in them. Like every tally, it can be added up over periods.
struct Figures
{
    std::map<Outcome, int> outcomes;
    /// Of passes.
    Histogram durations;
    Seconds runnerTime{};
    std::map<Cause, Seconds> timeLost;
    /// Queue times, by runner labels.
    std::map<QString, Histogram> waits;

    void addResult(Outcome outcome, std::optional<Seconds> duration);
    /// Its runner time, time lost and queue time, but not its result.
    void addTimes(const Execution &job);
    void add(const Figures &other);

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
    /// The results and durations of the watched runs among them.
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
