#include "models/analysis/findings/branchstate.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/findings/slowdowns.h"
#include "models/domain/runs/statistics.h"

#include <map>

namespace runboard {

namespace {

QStringList failingEventsIn(const std::vector<Run> &runs)
{
    std::map<QString, std::vector<bool>> failures;
    for (const Run &run : runs) {
        if (isDecided(run.status.outcome))
            failures[run.event].push_back(isFailure(run.status.outcome));
    }
    QStringList events;
    for (const auto &[event, failed] : failures) {
        if (failed.size() >= 2 && failed[0] && failed[1])
            events.append(event);
    }
    return events;
}

std::optional<Rhythm> rhythmOf(const BranchHistory &branchHistory)
{
    const ExplainedRun *last = nullptr;
    std::vector<Seconds> gaps;
    for (const ExplainedRunPtr &run : branchHistory.runs) {
        if (run->run.trigger != Trigger::Schedule)
            continue;
        if (last && run->run.created > last->run.created)
            gaps.push_back(run->run.created - last->run.created);
        last = run.get();
    }
    if (gaps.size() < 2)
        return std::nullopt;
    std::ranges::sort(gaps);
    return Rhythm{last->mention(), *median(gaps), gaps[gaps.size() - 2]};
}

std::optional<SettledState> settledStateOf(BranchHistory branchHistory)
{
    const auto wasSuperseded = [](const Execution &job) {
        return job.cancellation && job.cancellation->cause == Cause::Superseded;
    };
    // A re-run stays, as its first attempt was a verdict. So does a run that was cancelled after a job had failed.
    std::erase_if(branchHistory.runs, [&](const ExplainedRunPtr &run) {
        return run->run.attempt == 1
            && ((!isDecided(run->outcome) && run->outcome != Outcome::Waiting
                 && (run->run.live || std::ranges::none_of(run->executions, isFailure, &Execution::outcome)))
                || std::ranges::any_of(run->executions, wasSuperseded));
    });
    if (branchHistory.runs.empty())
        return std::nullopt;
    const ExplainedRun &last = *branchHistory.runs.back();
    const LatestResults latest(branchHistory);
    return SettledState{last.run.id, !last.hasAllJobs() || (last.run.attempt > 1 && last.run.live),
                        !latest.unreadRuns().empty(),
                        brokenFindings(branchHistory, Observations(branchHistory), latest)};
}

} // namespace

BranchState BranchState::of(const BranchHistory &branchHistory)
{
    const LatestResults latest(branchHistory);
    const Observations observations(branchHistory);
    BranchState state{.workflow = branchHistory.workflow,
                      .branch = branchHistory.branch,
                      .findings = brokenFindings(branchHistory, observations, latest),
                      .rhythm = rhythmOf(branchHistory),

                      .settled = settledStateOf(branchHistory)};
    state.streaks = FlakeTally::ofStreaks(observations, state.findings);
    for (size_t run = observations.runCount(); run-- > 0;) {
        state.retries.addOlder(FlakeTally::of(observations.runAt(run)));
        if (observations.hasResults(run) && state.recentRuns.size() < recentResultsShown)
            state.recentRuns.prepend(observations.runAt(run).run.id.value);
    }
    std::ranges::move(fixFindings(branchHistory, observations, latest), std::back_inserter(state.findings));
    std::ranges::move(slowerFindings(branchHistory, observations), std::back_inserter(state.findings));
    if (!branchHistory.workflow.active)
        return state;
    state.hasResult = latest.hasResult();
    state.hasUnknownResult = latest.hasUnknownResult();
    for (const ExplainedRun *run : latest.unreadRuns())
        state.unreadRuns.push_back({run->run.id, run->run.live});
    state.failingEvents = failingEventsIn(branchHistory.otherRuns);
    return state;
}

} // namespace runboard
