#include "models/index/queries/costquery.h"

#include "models/analysis/findings/findings.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/excusequery.h"
#include "models/index/queries/scopequery.h"
#include "models/index/queries/trendsquery.h"
#include <QDateTime>
#include <ranges>

namespace runboard::indexing {

namespace {

/// Savings are measured over at most so much of the period, and cells are chosen on at least so much history.
constexpr Days savingsHistory(90);
constexpr size_t mostRunsForSavings = 4000;
constexpr size_t mostWorkflowsWithSavings = 20;
/// For the workflow whose path is drawn, and for each of the others.
constexpr size_t runsTriedForThePicture = 15;
constexpr size_t runsTriedAsTypical = 3;
constexpr size_t pullsAskedForRequiredChecks = 20;

/// Among the latest passes, or failures where nothing passed, those nearest to the median length.
ExplainedRunPtr typicalRunOf(IndexedProject &project, const RunSelection &runs, const Figures &figures,
                             const JobCostTally &jobs, size_t tried)
{
    constexpr size_t latestRunsCompared = 300;
    const std::optional<Seconds> median = figures.typicalDurations().median();
    const std::string isLike = "has_jobs AND "
        + (figures.durations.bars().empty() ? sqlOutcomes("outcome", isFailure)
                                            : "outcome = " + std::to_string(int(Outcome::Passed)));
    const std::vector<RunRow> latest = rowsOf(project, runs, {isLike, latestRunsCompared});
    if (!median || latest.empty())
        return nullptr;
    const std::vector<RunRow> nearest =
        rowsOf(project, runs.within({latest.back().created, Time::max()}),
               {isLike, tried, "abs(duration - " + std::to_string(median->count()) + "), " + newestFirst});
    return typicalAmong(explainedRuns(project, idsOf(nearest)), jobs);
}

std::vector<RunOutline> outlinesOf(IndexedProject &project, const RunSelection &history, const RunSelection &inView)
{
    std::vector<RunOutline> runs;
    Query rows(
        project.sql(),
        "SELECT id, remote_id, created, duration, label, iif(watched, '', commit_start), outcome, trigger, watched, "
            + inView.conditions(project) + ' ' + history.clauses(project)
            + " AND has_jobs ORDER BY created DESC, number DESC LIMIT ?");
    for (rows.with(mostRunsForSavings); rows.nextRow();) {
        const qint64 row = rows.integer();
        runs.push_back({{rows.text()},
                        rows.time(),
                        Seconds(rows.integer()),
                        project.textOf(rows.integer()),
                        rows.text(),
                        Outcome(rows.integer()),
                        Trigger(rows.integer()),
                        rows.flag(),
                        rows.flag(),
                        [&project, row] { return project.digest<RunLoad>(Owner::Run, row); }});
    }
    std::ranges::reverse(runs);
    return runs;
}

/// The latest passed run on a watched branch has the jobs as they are now; with none, the latest that was not stopped.
ExplainedRunPtr latestWholeRun(IndexedProject &project, std::span<const RunOutline> runs)
{
    constexpr size_t runsConsidered = 20;
    const auto fitness = [](const RunOutline &run) {
        return std::pair(run.outcome == Outcome::Passed && run.isWatched,
                         isDecided(run.outcome) ? 1 + int(run.outcome == Outcome::Passed) : 0);
    };
    const auto latest = std::views::reverse(runs.last(std::min(runs.size(), runsConsidered)));
    const std::vector<ExplainedRunPtr> found =
        explainedRuns(project, {std::ranges::max_element(latest, {}, fitness)->id});
    return found.empty() ? nullptr : found.front();
}

QStringList requiredChecksOf(IndexedProject &project)
{
    QStringList names;
    for (const PullRequest &pull : project.records<PullRequest>({.limit = pullsAskedForRequiredChecks}))
        names += pull.inspection.required;
    return names;
}

std::vector<Saving> savingsOfWorkflow(IndexedProject &project, const RunSelection &inView, Time newest,
                                      WorkflowCosts costs, const SavingContext &context)
{
    const TimeRange range{newest - savingsHistory, Time::max()};
    const RunSelection history{inView.workflowIds, {}, range};
    std::vector<Saving> savings;
    readDigested(project, history, [&] {
        if (inView.created.from < range.from)
            costs.jobs = TallyReader(project, inView).sum<JobCostTally>(range);
        costs.runs = outlinesOf(project, history, inView);
        if (costs.runs.empty())
            return;
        costs.latest = latestWholeRun(project, costs.runs);
        const Time split = costs.runs[costs.olderRunCount()].created;
        const QStringList older = TallyReader(project, history)
                                      .sum<JobCostTally>({toTime(toLocal(split - Days(14)).date().startOfDay()), split})
                                      .jobs.keys();
        costs.olderJobs = {older.begin(), older.end()};
        savings = savingsOf(costs, context);
    });
    return savings;
}

} // namespace

CostView costViewOf(IndexedProject &project, const Scope &scope)
{
    const RunSelection inView = runsInView(project, scope);
    CostView view{.trends = trendsOf(project, scope), .machines = machinesOf(project, scope.now)};
    if (scope.runCount() == 0)
        return view;

    SavingContext context{
        scope.judged(), Prices(project.project()), {}, MachineFaults(view.machines), requiredChecksOf(project),
        scope.now};
    const RunSelection recent = followedRuns(project).within({scope.runs.newest - savingsHistory, Time::max()});
    if (!inView.rows) {
        for (Finding &finding : findingsOf(scope.state, {tallyOf<FlakeTally>(project, recent)}, {}, scope.now)) {
            if (finding.kind() == Finding::Kind::Flaky)
                context.flakes.push_back(std::move(finding));
        }
    }

    for (size_t place = 0; const auto &[workflow, runs] : scope.workflows) {
        const RunSelection own = inView.ofWorkflow(workflow.id);
        WorkflowCosts costs{workflow, tallyOf<JobCostTally>(project, own)};
        view.addUsage(workflow.name, tallyOf<UsageTally>(project, own), costs.jobs, context.prices);
        if (place++ >= mostWorkflowsWithSavings)
            continue;
        costs.typical = typicalRunOf(project, own, runs.figures, costs.jobs,
                                     view.typicalRun ? runsTriedAsTypical : runsTriedForThePicture);
        if (!view.typicalRun && costs.typical) {
            view.workflow = workflow.name;
            view.typicalRun = explainedRuns(project, {costs.typical->run.id}, RunReader::Depth::Everything).at(0);
            view.timedRuns = costs.jobs.timedRuns;
            for (const auto [name, job] : costs.jobs.jobs.asKeyValueRange())
                view.pathShares.insert(name, double(job.timesOnPath) / std::max(1, view.timedRuns));
        }
        if (!inView.rows)
            view.addSavings(savingsOfWorkflow(project, own, runs.newest, std::move(costs), context));
    }

    readDigested(project, inView, [&] {
        TallyReader reader(project, inView);
        view.setPools(reader.sum<PoolTally>(), scope.runs.figures.waits,
                      {scope.runs.oldest, std::max(scope.runs.newest + 1h, scope.period() ? scope.now : Time::min())});
        view.usageAlong.clear();
        for (const TrendPoint &point : view.trends.points) {
            Usage &sum = view.usageAlong.emplace_back();
            for (const auto &[key, usage] : reader.sum<UsageTally>(point.range).usage)
                sum.add(usage);
        }
    });
    view.rank();
    return view;
}

} // namespace runboard::indexing
