#include "models/index/overviewquery.h"

#include "models/analysis/findings/findings.h"
#include "models/index/coveragequery.h"
#include "models/index/deployments.h"
#include "models/index/digester.h"
#include "models/index/pullquery.h"
#include "models/index/runs.h"
#include "models/index/scopequery.h"
#include "models/index/trendsquery.h"

#include <QSet>

namespace runboard::indexing {

namespace {

constexpr size_t pullsOnOverview = 8;
constexpr size_t deploymentsOfAnEnvironment = 20;

std::optional<WorkflowStrip> stripOf(IndexedProject &project, const Scope &scope, const RunSelection &ofWorkflow)
{
    const auto tally = tallyOf<RunTally>(project, ofWorkflow);
    const bool onlyWatched = tally.watched.count() > 0;
    const Figures &figures = onlyWatched ? tally.watched : tally.figures;
    const std::string isShown = onlyWatched ? "watched" : "true";
    std::vector<RunBrief> runs =
        figures.count() > 0 ? briefsOf(project, ofWorkflow, {isShown, runsInAStrip}) : std::vector<RunBrief>();
    if (runs.empty())
        return std::nullopt;

    WorkflowStrip strip{.project = project.id(),
                        .id = runs.front().run.workflowId,
                        .name = runs.front().run.workflow,
                        .outcome = runs.front().outcome,
                        .results = figures.results(),
                        .median = figures.durations.median()};
    if (const auto decided = std::ranges::find_if(runs, isDecided, &RunBrief::outcome); decided != runs.end())
        strip.outcome = decided->outcome;
    if (onlyWatched && scope.state.failingWorkflows().contains(strip.name))
        strip.outcome = Outcome::Failed;
    QSet<QString> branches;
    for (const RunBrief &run : runs)
        branches.insert(run.run.branchLabel());
    strip.branchCount = int(branches.size());
    std::ranges::reverse(runs);
    strip.runs = std::move(runs);
    return strip;
}

} // namespace

std::vector<Deprecation> deprecationsInView(IndexedProject &project, const Scope &scope)
{
    const auto filesOf = [&](const RunMention &run) {
        Query row(project.sql(), "SELECT roster FROM runs WHERE project = ? AND remote_id = ?");
        return project.explainer().filesFor(
            run.workflowId, row.with(project.id(), run.id.value).nextRow() ? project.textOf(row.integer()) : QString(),
            run.created);
    };
    return listDeprecations(tallyOf<DeprecationTally>(project, runsInView(project, scope)), project.workflows(),
                            filesOf);
}

std::vector<Finding> findingsInView(IndexedProject &project, const Scope &scope, std::vector<Deprecation> deprecations)
{
    return findingsOf(scope.state,
                      {tallyOf<FlakeTally>(project, runsInView(project, scope)), std::move(deprecations),
                       recentCoverageDrops(project)},
                      scope.filter, scope.now);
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
    for (const QString &id : inView.workflowIds) {
        if (std::optional<WorkflowStrip> strip = stripOf(project, *scope, inView.ofWorkflow(id)))
            strips.emplace_back(std::move(*strip)).projectName = m_isOfOneProject ? QString() : scope->project().name;
    }
    if (m_isOfOneProject) {
        m_overview.coverage = coverageTrend(project, scope->filter, Points::Sampled).points;
        m_overview.environments = environmentsOf(project, scope->filter, deploymentsOfAnEnvironment);
        m_overview.tip = tipOf(project);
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
        return std::pair(!isFailure(strip.outcome), strip.name.toLower());
    });
    return std::move(m_overview);
}

} // namespace runboard::indexing
