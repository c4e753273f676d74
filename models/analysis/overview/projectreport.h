#pragma once

#include "models/analysis/cost/costview.h"
#include "models/analysis/history/annotationgroups.h"
#include "models/analysis/history/cancellations.h"
#include "models/analysis/history/errorgroups.h"
#include "models/analysis/overview/pages.h"
#include "models/analysis/overview/scope.h"
#include "models/analysis/tests/slowtests.h"
#include "models/analysis/tests/testhistory.h"

namespace runboard {

/// What a report says of one project, apart from the lists that can be of any length: all runs and all pull requests.
struct ProjectReport
{
    static constexpr size_t mostListed = 50;
    static constexpr size_t mostSlowTests = 10;

    ScopePtr scope;
    std::vector<Finding> findings;
    ErrorList errors;
    TestList tests;
    std::vector<SlowTest> slowTests;
    CostView cost;
    /// In the period before, if there is a `comparison`.
    Spend earlierSpend;
    std::vector<AnnotationGroup> annotations;
    std::vector<CancellationGroup> cancellations;
    std::vector<Deprecation> deprecations;
    std::optional<PeriodComparison> comparison;
    std::vector<Environment> environments;
    BranchChecks tip;
    CoverageTrend coverage;
    /// The first `mostListed`.
    std::vector<RunListItem> runs;
    std::vector<PullSummary> pulls;
    int pullCount = 0;
    /// The runs that the report is about: those with its number, those at its pull request's head, or the only one.
    std::vector<ExplainedRunPtr> explainedRuns;
    /// Each workflow's latest result with more than one job: failing ones first, then the largest.
    std::vector<ExplainedRunPtr> latestResults;
    /// Of the first of those, if it failed.
    HeatGrid history;
    Trends trends;
    /// The pages of the runs that show the findings, by their ids.
    QHash<QString, QString> runAddresses;
};

} // namespace runboard
