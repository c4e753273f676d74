#include "models/index/queries/scopequery.h"

#include "models/domain/projects/watched.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/queries/coveragequery.h"
#include "models/index/queries/statequery.h"

#include "models/index/queries/knownquery.h"
#include <QSet>

namespace runboard::indexing {

namespace {

constexpr size_t latestRunsShown = 100;

/// In any period.
RunSelection filteredRuns(IndexedProject &project, const Filter &filter)
{
    RunSelection selection = followedRuns(project);
    selection.workflowIds.removeIf([&](const QString &id) { return !filter.hasWorkflow(id); });
    const auto keepOnly = [&](const std::string &condition) {
        selection.rows = selectionOf(project, idsOf(rowsOf(project, selection, {condition}))).rows;
    };

    if (filter.pullRequest) {
        const std::optional<PullRequest> pull = listedPull(project, *filter.pullRequest);
        std::vector<Run> runs = runsOfPull(project, pull.value_or(PullRequest{.number = *filter.pullRequest}));
        std::erase_if(runs, [&](const Run &run) { return run.pullRequest != filter.pullRequest; });
        selection.rows = selectionOf(project, idsOf(runs)).rows;
    }
    if (filter.runNumber)
        keepOnly("number = " + std::to_string(*filter.runNumber));
    if (filter.branch.isEmpty())
        return selection;

    RunSelection labelled = followedRuns(project);
    labelled.label = filter.branch;
    if (filter.branch == project.project().defaultBranch
        || !rowsOf(project, labelled, {.limit = 1, .order = "NULL", .index = "runs_by_label"}).empty())
        selection.label = filter.branch;
    else
        keepOnly("branch = " + std::to_string(project.find(filter.branch)));
    return selection;
}

QStringList recentBranches(IndexedProject &project, TimeRange range)
{
    constexpr int runsConsulted = 5000;
    constexpr qsizetype mostBranches = 200;
    QStringList branches{project.project().defaultBranch};
    const RunSelection followed = followedRuns(project).within(range);
    if (!followed.workflowIds.isEmpty()) {
        QSet<qint64> known;
        Query rows(project.sql(),
                   "SELECT label " + followed.clauses(project, "runs_by_time") + " AND trigger <> "
                       + std::to_string(int(Trigger::MergeQueue)) + " ORDER BY created DESC, number DESC LIMIT ?");
        for (rows.with(runsConsulted); known.size() < mostBranches && rows.nextRow();) {
            if (const qint64 label = rows.integer(); !known.contains(label))
                branches.append(project.textOf(*known.insert(label)));
        }
    }
    branches += watchedBranches(project.project());
    branches.removeDuplicates();
    branches.removeIf([](const QString &name) { return name.isEmpty() || isBranchPattern(name); });
    return branches;
}

CodeHostOutline outlineOf(IndexedProject &project, const Filter &filter)
{
    const std::string isInView = pullIsInView(project, filter);
    CodeHostOutline outline{.marks = project.record<CodeHostMarks>().value_or(CodeHostMarks()),
                            .hasPulls = !listedPulls(project, isInView + " LIMIT 1").empty(),
                            .openPulls = countPulls(project, "open = 1 AND " + isInView),
                            .pullsWithoutChecks = countPulls(project, "NOT inspected AND " + isInView),
                            .coverageProblems = coverageProblems(project, filter),
                            .unusableRules = IndexedKnownIssues(project, Time()).unusableRules()};
    outline.hasAnything = outline.hasPulls || project.record<Deployment>()
        || !project.record<BranchChecks>().value_or(BranchChecks()).checks.empty()
        || project.record<CommitCoverage>({.subject = project.project().defaultBranch});
    return outline;
}

} // namespace

Scope scopeOf(IndexedProject &project, const Filter &filter, Time now)
{
    Scope scope{.filter = filter,
                .now = std::min(now, filter.until.value_or(now)),
                .range = {filter.since.value_or(Time::min()), filter.until.value_or(Time::max())}};
    const RunSelection filtered = filteredRuns(project, filter);
    if (filter.fallBackToLatest && filter.since
        && rowsOf(project, filtered.within(scope.range), {.limit = 1}).empty()) {
        const std::vector<RunRow> latest = rowsOf(project, filtered, {.limit = latestRunsShown});
        scope.beyondPeriod = !latest.empty();
        if (scope.beyondPeriod)
            scope.range.from = latest.back().created;
    }
    for (const Workflow &workflow : project.workflows()) {
        if (!filtered.workflowIds.contains(workflow.id))
            continue;
        auto runs = tallyOf<RunTally>(project, filtered.within(scope.range).ofWorkflow(workflow.id));
        scope.runs.addOlder(runs);
        if (runs.figures.count() > 0)
            scope.workflows.push_back({workflow, std::move(runs)});
    }
    std::ranges::stable_sort(scope.workflows, std::greater(), [](const WorkflowRuns &each) {
        return std::pair(each.runs.figures.runnerTime, each.runs.figures.count());
    });
    scope.state = projectStateOf(project, project.project(), filter.until);
    if (!filter.branch.isEmpty())
        scope.ofBranch = projectStateOf(project, watchingOnly(project.project(), filter.branch), filter.until);
    scope.state.judgedAt = scope.now < now
        ? std::optional(std::clamp(project.project().marks.syncedAt.value_or(scope.now), scope.now, now))
        : std::nullopt;
    if (scope.ofBranch)
        scope.ofBranch->judgedAt = scope.state.judgedAt;
    scope.branches = recentBranches(project, scope.range);
    scope.codeHost = outlineOf(project, filter);
    return scope;
}

RunSelection runsInView(IndexedProject &project, const Scope &scope)
{
    return filteredRuns(project, scope.filter).within(scope.range);
}

} // namespace runboard::indexing
