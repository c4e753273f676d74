#pragma once

#include "models/analysis/coverage/history.h"
#include "models/analysis/findings/lastgreen.h"
#include "models/analysis/history/trends.h"
#include "models/analysis/overview/scope.h"
#include "models/analysis/pulls/pullsummary.h"

namespace runboard {

inline constexpr size_t runsInAStrip = 60;

/// The recent runs of one workflow: its watched ones if it has any in view.
struct WorkflowStrip
{
    ProjectId project{};
    /// Empty unless several projects are in view.
    QString projectName;
    QString id;
    QString name;
    int branchCount = 0;
    /// Oldest first.
    std::vector<RunListItem> runs;
    /// Failed while it is broken, else that of its latest decided run.
    Outcome outcome = Outcome::Unknown;
    PassCount results;
    std::optional<Seconds> median;
    Seconds runnerTime{};
};

/// One project's part of the Overview.
struct ProjectFindings
{
    ScopePtr scope;
    std::vector<Finding> findings;
};

/// Of one project or of several.
struct Overview
{
    std::vector<ProjectFindings> projects;
    RunTally runs;
    /// Their course by day.
    Trends trends;
    /// Broken ones first.
    std::vector<WorkflowStrip> workflows;

    /// The rest is only there for one project. Coverage is a sample of the period's points.
    std::vector<CoveragePoint> coverage;
    std::vector<Environment> environments;
    /// The outside checks at the tip of the default branch, the worst first.
    BranchChecks tip;
    /// The latest few, where there are no runs to show.
    std::vector<PullSummary> pulls;
    std::optional<GreenCommit> lastGreen;
    /// Of the workflow with the most runner time.
    Trends mainTrends;
};

} // namespace runboard
