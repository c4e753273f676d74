#include "models/analysis/history/figures.h"

#include "models/analysis/runs/runsummary.h"
#include "models/domain/projects/watched.h"

namespace runboard {

namespace {

std::optional<Seconds> firstAttemptDuration(const ExplainedRun &run)
{
    if (run.run.attempt == 1)
        return run.duration;
    std::optional<Time> end;
    for (const Execution *job : run.jobsOf(1))
        end = std::max(end, job->job.completed);
    return end ? std::optional(std::max(0s, *end - run.run.created)) : std::nullopt;
}

} // namespace

void Figures::addTimes(const Execution &job)
{
    runnerTime += job.runnerTime.value_or(0s);
    if (job.timeLost() > 0s)
        timeLost[job.cancellation->cause] += job.timeLost();
    if (job.queueTime)
        waits[job.job.labels].add(*job.queueTime);
}

void Figures::add(const Figures &other)
{
    for (const auto &[outcome, count] : other.outcomes)
        outcomes[outcome] += count;
    durations.add(other.durations);
    failedDurations.add(other.failedDurations);
    runnerTime += other.runnerTime;
    for (const auto &[cause, time] : other.timeLost)
        timeLost[cause] += time;
    for (const auto &[labels, times] : other.waits)
        waits[labels].add(times);
}

int Figures::count() const
{
    int total = 0;
    for (const auto &[outcome, count] : outcomes)
        total += count;
    return total;
}

PassCount Figures::results() const
{
    PassCount results;
    for (const auto &[outcome, count] : outcomes)
        results.add(outcome, count);
    return results;
}

Seconds Figures::totalTimeLost() const
{
    Seconds total{};
    for (const auto &[cause, time] : timeLost)
        total += time;
    return total;
}

std::optional<double> Figures::shareLost() const
{
    return runnerTime > 0s ? std::optional(double(totalTimeLost().count()) / double(runnerTime.count())) : std::nullopt;
}

Histogram Figures::allWaits() const
{
    Histogram all;
    for (const auto &[labels, times] : waits)
        all.add(times);
    return all;
}

RunTally RunTally::of(const ExplainedRun &run, bool isWatched)
{
    RunTally tally{.fetchStates = {{run.run.fetchState, 1}},
                   .hasAllJobs = run.hasAllJobs(),
                   .oldest = run.run.created,
                   .newest = run.run.created};
    tally.figures.outcomes[run.outcome] = 1;
    const Outcome first = attemptOutcome(run, 1);
    if (const std::optional<Seconds> duration = firstAttemptDuration(run); duration && isDecided(first))
        (isFailure(first) ? tally.figures.failedDurations : tally.figures.durations).add(*duration);
    if (isWatched && run.run.trigger != Trigger::MergeQueue)
        tally.watched = tally.figures;
    for (const Execution &job : run.executions)
        tally.figures.addTimes(job);
    if (const auto &definition = run.layout->definition(); definition && definition->problem())
        tally.unreadableFiles.push_back(*definition->problem());
    return tally;
}

void RunTally::addOlder(const RunTally &older)
{
    figures.add(older.figures);
    watched.add(older.watched);
    for (const auto &[state, count] : older.fetchStates)
        fetchStates[state] += count;
    hasAllJobs = hasAllJobs && older.hasAllJobs;
    oldest = std::min(oldest, older.oldest);
    newest = std::max(newest, older.newest);
    for (const FileProblem &problem : older.unreadableFiles) {
        if (std::ranges::count(unreadableFiles, problem) == 0)
            unreadableFiles.push_back(problem);
    }
}

} // namespace runboard
