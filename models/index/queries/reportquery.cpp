#include "models/index/queries/reportquery.h"

#include "models/analysis/heatmaps/historygrid.h"
#include "models/index/engine/deployments.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/costquery.h"
#include "models/index/queries/coveragequery.h"
#include "models/index/queries/matrixquery.h"
#include "models/index/queries/overviewquery.h"
#include "models/index/queries/pullquery.h"
#include "models/index/queries/scopequery.h"
#include "models/index/queries/testquery.h"
#include "models/index/queries/trendsquery.h"

namespace runboard::indexing {

namespace {

constexpr size_t runsInAReportedHistory = 24;

void addMatrices(IndexedProject &project, const RunSelection &inView, ProjectReport &report)
{
    std::vector<ExplainedRunPtr> &results = report.latestResults = latestResults(project, inView);
    std::erase_if(results, [](const ExplainedRunPtr &run) { return run->latestJobs().size() < 2; });
    std::ranges::stable_sort(results, std::greater(), [](const ExplainedRunPtr &run) {
        return std::pair(isFailure(run->outcome), run->latestJobs().size());
    });
    if (results.empty() || !isFailure(results.front()->outcome))
        return;

    RunSelection history = inView.ofWorkflow(results.front()->run.workflowId);
    history.label = results.front()->run.branchLabel();
    const std::vector<RunId> ids = idsOf(rowsOf(project, history, {.limit = runsInAReportedHistory}));
    report.history = historyGrid(explainedRuns(project, ids));
}

} // namespace

ProjectReport reportOf(IndexedProject &project, const ScopePtr &scope)
{
    const Filter &filter = scope->filter;
    const RunSelection inView = runsInView(project, *scope);
    ProjectReport report{
        .scope = scope,
        .annotations = tallyOf<AnnotationTally>(project, inView).ranked(),
        .cancellations = tallyOf<CancellationTally>(project, inView).ranked(),
        .deprecations = deprecationsInView(project, *scope),
        .comparison = comparisonOf(project, *scope),
        .environments = environmentsOf(project, filter, SIZE_MAX),
        .tip = tipOf(project),
        .coverage = coverageTrend(project, filter, Points::All),
        .runs = listItemsOf(project, inView, {.limit = ProjectReport::mostListed}),
        .pulls = pullList(project, *scope, {ProjectReport::mostListed}).pulls,
        .pullCount = countPulls(project, pullIsInView(project, filter)),
        .trends = trendsOf(project, *scope),
    };
    report.findings = findingsInView(project, *scope, report.deprecations);
    report.cost = costViewOf(project, *scope);
    if (report.comparison) {
        RunSelection before = inView;
        before.created = report.comparison->earlierRange;
        CostView earlier;
        earlier.addUsage({}, tallyOf<UsageTally>(project, before), {}, Prices(project.project()));
        report.earlierSpend = earlier.total;
    }
    std::vector<RunId> evidence;
    evidence.reserve(report.findings.size());
    for (const Finding &finding : report.findings)
        evidence.push_back(finding.evidence.value_or(Link()).run);
    for (const Run &run : must(project.storedRuns().runsWith(evidence)))
        report.runAddresses.insert(run.id.value, run.url);
    report.tests.absorb(testListOf(project, *scope, {}), SIZE_MAX);
    report.slowTests = slowTestsOf(project, *scope, {.most = ProjectReport::mostSlowTests});

    if (filter.pullRequest && !report.pulls.empty()) {
        std::vector<RunId> atHead;
        for (const RunListItem &run : report.pulls.front().runs) {
            if (run.run.commit == report.pulls.front().pull.head)
                atHead.push_back(run.run.id);
        }
        report.explainedRuns = explainedRuns(project, atHead);
    } else if (filter.runNumber || scope->runCount() == 1) {
        report.explainedRuns = explainedRuns(project, idsOf(rowsOf(project, inView)));
    }
    addMatrices(project, inView, report);
    return report;
}

} // namespace runboard::indexing
