#include "models/analysis/cost/costtallies.h"

#include "models/analysis/cost/criticalpath.h"
#include "models/analysis/cost/prices.h"
#include "models/analysis/runs/runsummary.h"
#include "models/analysis/runs/symptoms.h"

namespace runboard {

namespace {

/// It failed, and passed on a retry.
bool isFlake(const ExplainedRun &run, const Execution &job)
{
    const auto isItsRetry = [&](const Execution &later) {
        return later.passedOnRetry && later.job.attempt > job.job.attempt && later.key() == job.key();
    };
    return isFailure(job.outcome) && job.lastAttempt < run.run.attempt
        && std::ranges::any_of(run.executions, isItsRetry);
}

Usage usageOf(const ExplainedRun &run, const Execution &job)
{
    const Seconds time = *job.runnerTime;
    return {time, std::chrono::ceil<std::chrono::minutes>(time).count(), isFlake(run, job) ? time : job.timeLost()};
}

} // namespace

void Usage::add(const Usage &other)
{
    runnerTime += other.runnerTime;
    billedMinutes += other.billedMinutes;
    thrownAway += other.thrownAway;
}

void Spend::add(const Usage &more, std::optional<double> price)
{
    add(Spend{more, price.value_or(0) * double(more.billedMinutes), price ? 0s : more.runnerTime});
}

void Spend::add(const Spend &other)
{
    usage.add(other.usage);
    usd += other.usd;
    unpricedTime += other.unpricedTime;
}

UsageTally UsageTally::of(const ExplainedRun &run)
{
    UsageTally tally;

    for (const Execution &job : run.executions) {
        if (job.runnerTime)
            tally.usage[{job.job.labels, pricePeriodOf(job.job, run.run.created), run.run.event}].add(
                usageOf(run, job));
    }
    return tally;
}

void UsageTally::addOlder(const UsageTally &older)
{
    for (const auto &[key, before] : older.usage)
        usage[key].add(before);
}

Spend JobCostTally::JobCost::spend(const Prices &prices, std::initializer_list<Kind> kinds) const
{
    Spend sum;
    for (const auto &[key, own] : usage) {
        if (const auto &[kind, labels, period] = key; kinds.size() == 0 || std::ranges::count(kinds, kind) > 0)
            sum.add(own, prices.of(labels, period));
    }
    return sum;
}

JobCostTally JobCostTally::of(const ExplainedRun &run, bool isWatched)
{
    JobCostTally tally{.runsWithFlakeReruns = int(std::ranges::any_of(run.executions, &Execution::passedOnRetry))};
    tally.jobs.reserve(std::ssize(run.executions));

    for (const Execution &job : run.executions) {
        if (!job.runnerTime)
            continue;
        const Kind kind =
            job.job.attempt > 1 && tally.runsWithFlakeReruns > 0 && (!isFailure(job.outcome) || isFlake(run, job))
            ? Kind::FlakeRerun
            : job.timeLost() > 0s                                            ? Kind::Stopped
            : run.run.trigger == Trigger::Schedule && isFailure(job.outcome) ? Kind::ScheduledFailure
            : isWatched                                                      ? Kind::Other
                                                                             : Kind::Unwatched;
        JobCost &cost = tally.jobs[job.job.name];
        cost.usage[{kind, job.job.labels, pricePeriodOf(job.job, run.run.created)}].add(usageOf(run, job));
        if (kind == Kind::Stopped)
            cost.stops.add(*job.runnerTime);
        if (job.outcome == Outcome::Passed) {
            ++cost.passes;
            cost.timeOfPasses += *job.runnerTime;
            cost.longestPass = std::max(cost.longestPass, *job.runnerTime);
        }
    }
    if (run.executions.empty() || !isDecided(attemptOutcome(run, 1)))
        return tally;
    tally.timedRuns = 1;
    for (const RunTiming timing(run, 1); const RunTiming::Leg &leg : timing.path())
        tally.jobs[leg.job->job.name].timesOnPath = 1;
    return tally;
}

void JobCostTally::addOlder(const JobCostTally &older)
{
    timedRuns += older.timedRuns;
    runsWithFlakeReruns += older.runsWithFlakeReruns;
    for (const auto [name, before] : older.jobs.asKeyValueRange()) {
        JobCost &cost = jobs[name];
        for (const auto &[key, usage] : before.usage)
            cost.usage[key].add(usage);
        cost.stops.add(before.stops);
        cost.passes += before.passes;
        cost.timeOfPasses += before.timeOfPasses;
        cost.longestPass = std::max(cost.longestPass, before.longestPass);
        cost.timesOnPath += before.timesOnPath;
    }
}

int PoolTally::hourOf(Time time)
{
    // 1970 began on a Thursday.
    const qint64 hours = std::chrono::floor<std::chrono::hours>(time.time_since_epoch() + Days(3)).count();
    return int((hours % hoursInAWeek + hoursInAWeek) % hoursInAWeek);
}

PoolTally PoolTally::of(const ExplainedRun &run)
{
    PoolTally tally;
    for (const Execution &job : run.executions) {
        if (!job.runnerTime)
            continue;
        std::map<int, Hour> &hours = tally.pools[job.job.labels];
        if (job.queueTime) {
            Hour &first = hours[hourOf(*job.job.started - *job.queueTime)];
            ++first.jobs;
            first.queueTime += *job.queueTime;
        }
        const Time end = *job.job.started + std::min<Seconds>(*job.runnerTime, Days(7));
        for (Time from = *job.job.started; from < end;) {
            const Time to = std::min<Time>(end, std::chrono::floor<std::chrono::hours>(from) + 1h);
            hours[hourOf(from)].busy += to - from;
            from = to;
        }
    }
    return tally;
}

void PoolTally::addOlder(const PoolTally &older)
{
    for (const auto &[labels, before] : older.pools) {
        std::map<int, Hour> &hours = pools[labels];
        for (const auto &[place, hour] : before) {
            Hour &own = hours[place];
            own = {own.jobs + hour.jobs, own.queueTime + hour.queueTime, own.busy + hour.busy};
        }
    }
}

RunLoad RunLoad::of(const ExplainedRun &run, bool isWatched)
{
    RunLoad load;
    if (!isWatched) {
        for (const Execution &job : run.executions) {
            if (job.job.attempt == 1 && job.runnerTime && job.timeLost() == 0s)
                load.stretches.push_back({job.job.name, job.job.labels, pricePeriodOf(job.job, run.run.created),
                                          *job.job.started - run.run.created, *job.job.completed - run.run.created});
        }
    }
    if (isFailure(run.outcome)) {
        for (const Execution *job : run.results()) {
            const std::vector<const JobError *> errors = readableErrors(*job);
            const JobError *error = errors.empty() ? nullptr : errors.front();
            if (!isDecided(job->outcome) || job->outcome == Outcome::TimedOut
                || (error && error->errorClass == ErrorClass::Infrastructure))
                load.undecided.append(job->job.name);
            else if (isFailure(job->outcome))
                load.catches.push_back({job->job.name, job->job.id, error ? symptomOf(*error) : QString(),
                                        error ? error->key : QString()});
        }
    }
    return load;
}

} // namespace runboard
