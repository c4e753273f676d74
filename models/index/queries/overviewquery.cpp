#include "models/index/queries/overviewquery.h"

#include "models/analysis/findings/findings.h"
#include "models/index/engine/deployments.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/commitquery.h"
#include "models/index/queries/coveragequery.h"
#include "models/index/queries/pullquery.h"
#include "models/index/queries/scopequery.h"
#include "models/index/queries/trendsquery.h"

#include "models/analysis/tests/testflakes.h"
#include "models/index/queries/excusequery.h"
#include "models/index/queries/knownquery.h"
#include "models/index/queries/testquery.h"
#include <QSet>
#include <ranges>

namespace runboard::indexing {

namespace {

constexpr size_t pullsOnOverview = 8;

/// For a workflow that is red, and has had no run since.
WorkflowStrip stripBeforeThePeriod(IndexedProject &project, const BranchState &branch, const QString &projectName)
{
    WorkflowStrip strip{
        .project = project.id(), .id = branch.workflow.id, .name = branch.workflow.name, .outcome = Outcome::Failed};
    strip.projectName = projectName;
    strip.branchCount = 1;
    strip.runs = listItemsOf(
        project,
        selectionOf(project,
                    {std::ranges::find(branch.findings, Finding::Kind::Broken, &Finding::kind)->evidence->run}));
    return strip;
}

std::optional<WorkflowStrip> stripOf(IndexedProject &project, const Scope &scope, const RunSelection &inView,
                                     const WorkflowRuns &own)
{
    const RunTally &tally = own.runs;
    const RunSelection ofWorkflow = inView.ofWorkflow(own.workflow.id);
    const bool onlyWatched = tally.watched.count() > 0;
    const Figures &figures = onlyWatched ? tally.watched : tally.figures;
    const std::string isShown =
        onlyWatched ? "watched AND trigger <> " + std::to_string(int(Trigger::MergeQueue)) : "true";
    std::vector<RunListItem> runs =
        figures.count() > 0 ? listItemsOf(project, ofWorkflow, {isShown, runsInAStrip}) : std::vector<RunListItem>();
    if (runs.empty())
        return std::nullopt;

    WorkflowStrip strip{.project = project.id(),
                        .id = runs.front().run.workflowId,
                        .name = runs.front().run.workflow,
                        .outcome = runs.front().outcome,
                        .results = figures.results(),
                        .median = figures.typicalDurations().median(),
                        .runnerTime = tally.figures.runnerTime};
    if (const auto decided = std::ranges::find_if(runs, isDecided, &RunListItem::outcome); decided != runs.end())
        strip.outcome = decided->outcome;
    if ((onlyWatched || scope.ofBranch) && scope.judged().failingWorkflows().contains(strip.name))
        strip.outcome = Outcome::Failed;
    QSet<QString> branches;
    for (const RunListItem &run : runs)
        branches.insert(run.run.branchLabel());
    strip.branchCount = int(branches.size());
    std::ranges::reverse(runs);
    strip.runs = std::move(runs);
    return strip;
}

} // namespace

std::vector<Deprecation> deprecationsInView(IndexedProject &project, const Scope &scope)
{
    const auto filesOf = [&](const RunHeader &run) {
        Query row(project.sql(), "SELECT job_names FROM runs WHERE project = ? AND remote_id = ?");
        return project.explainer().filesFor(
            run.workflowId, row.with(project.id(), run.id.value).nextRow() ? project.textOf(row.integer()) : QString(),
            run.created);
    };
    std::vector<Deprecation> items =
        listDeprecations(tallyOf<DeprecationTally>(project, runsInView(project, scope)), project.workflows(), filesOf);
    for (Deprecation &item : items)
        item.project = project.id();
    return items;
}

std::vector<Finding> findingsInView(IndexedProject &project, const Scope &scope, std::vector<Deprecation> deprecations)
{
    const bool isOfAllRuns = !scope.filter.runNumber && !scope.filter.pullRequest;
    std::vector<Finding> findings = findingsOf(
        scope.judged(),
        {tallyOf<FlakeTally>(project, runsInView(project, scope)), std::move(deprecations),
         recentCoverageDrops(project), isOfAllRuns ? machinesOf(project, scope.now) : std::vector<MachineRecord>(),
         isOfAllRuns ? outagesOf(project, scope) : std::vector<Outage>()},
        scope.filter, scope.now);
    alignWithTests(findings, failingTestsOf(project, scope));
    for (Finding &finding : findings)
        finding.muted = isMutedIn(project.project().preferences, finding);
    addSuspects(project, findings);
    IndexedKnownIssues(project, scope.now).mark(findings);
    std::ranges::stable_sort(
        findings, [&](const Finding &left, const Finding &right) { return ranksBefore(left, right, scope.now); });
    return findings;
}

BranchChecks tipOf(IndexedProject &project)
{
    BranchChecks tip = project.record<BranchChecks>().value_or(BranchChecks());
    std::ranges::stable_sort(tip.checks, {}, [](const Check &check) { return check.status.outcome; });
    return tip;
}

OverviewBuilder::OverviewBuilder(const std::vector<ScopePtr> &scopes)
    : m_isOfOneProject(scopes.size() == 1)
{
    for (const ScopePtr &scope : scopes) {
        if (counts(*scope))
            m_overview.runs.addOlder(scope->runs);
    }
    if (m_overview.runs.figures.count() > 0)
        m_overview.trends = trendFrame(m_overview.runs.oldest, m_overview.runs.newest);
    m_figures.resize(m_overview.trends.points.size());
}

void OverviewBuilder::add(IndexedProject &project, const ScopePtr &scope)
{
    std::vector<Finding> findings = findingsInView(project, *scope, deprecationsInView(project, *scope));
    const std::vector<Figures> figures =
        counts(*scope) ? figuresAlong(project, *scope, m_overview.trends) : std::vector<Figures>();
    const RunSelection inView = runsInView(project, *scope);
    std::vector<WorkflowStrip> strips;
    for (const WorkflowRuns &own : scope->workflows) {
        if (std::optional<WorkflowStrip> strip = stripOf(project, *scope, inView, own))
            strips.emplace_back(std::move(*strip)).projectName = m_isOfOneProject ? QString() : scope->project().name;
    }
    for (const BranchState &branch : scope->judged().branches) {
        const bool isInView =
            scope->filter.workflowIds.isEmpty() || scope->filter.workflowIds.contains(branch.workflow.id);
        if (branch.isBroken() && isInView && std::ranges::count(strips, branch.workflow.id, &WorkflowStrip::id) == 0)
            strips.push_back(
                stripBeforeThePeriod(project, branch, m_isOfOneProject ? QString() : scope->project().name));
    }
    if (m_isOfOneProject) {
        m_overview.coverage = coverageTrend(project, scope->filter, Points::Sampled).points;
        m_overview.environments = environmentsOf(project, scope->filter, 1);
        m_overview.tip = tipOf(project);
        m_overview.lastGreen = lastGreenCommit(project, *scope, scope->judged().project.defaultBranch);
        m_overview.mainTrends = mainTrendsOf(project, *scope);
        if (scope->runCount() == 0)
            m_overview.pulls = pullList(project, *scope, {pullsOnOverview}).pulls;
    }

    m_overview.projects.push_back({scope, std::move(findings)});
    std::ranges::move(strips, std::back_inserter(m_overview.workflows));
    for (size_t index = 0; index < figures.size(); ++index)
        m_figures[index].add(figures[index]);
}

Overview OverviewBuilder::finish() &&
{
    fillTrends(m_overview.trends, m_figures);
    std::ranges::stable_sort(m_overview.workflows, {}, [](const WorkflowStrip &strip) {
        return std::tuple(!isFailure(strip.outcome), -strip.runnerTime, strip.name.toLower());
    });
    return std::move(m_overview);
}

} // namespace runboard::indexing
