#pragma once

#include "models/analysis/coverage/history.h"
#include "models/analysis/heatmaps/heatgrid.h"
#include "models/analysis/history/trends.h"
#include "models/analysis/pulls/pullcoverage.h"
#include "models/analysis/pulls/pullsummary.h"

#include <set>

namespace runboard {

/// Narrows and orders the list of runs. What is empty does not filter.
struct RunCriteria
{
    enum class Order { Outcome, Run, Title, Branch, Duration, Created };

    /// Each must be in the run's title, number, workflow, branch, commit, author, event, failed jobs, errors or causes.
    QStringList words;
    std::set<Outcome> outcomes;
    std::optional<TimeRange> created;
    Order order = Order::Created;
    bool isDescending = true;
};

struct RunList
{
    /// Up to the limit that was asked for.
    std::vector<RunListItem> runs;
    int matching = 0;
    /// Whatever the words and the chosen outcomes.
    std::map<Outcome, int> outcomes;
};

struct MatrixChoice
{
    /// Absent for the featured run.
    std::optional<RunId> run;
    bool allBranches = false;
    size_t mostRuns = 0;
};

struct MatrixView
{
    ExplainedRunPtr featured;
    /// The run that was asked for if it is in view, else the featured one.
    ExplainedRunPtr chosen;
    /// Of that run's workflow.
    HeatGrid history;
    /// The branch that the history is limited to, if any.
    QString historyBranch;
    bool hasEarlierRuns = false;
    /// Empty unless the workflows share their jobs.
    HeatGrid workflows;
    PassCounts passCounts;
};

struct TrendsView
{
    /// The worst first.
    std::vector<JobStatistics> jobs;
    /// The `jobKey()` that the trends are of; empty for whole runs.
    QString job;
    Trends trends;
    std::optional<PeriodComparison> comparison;
    /// The finding that the job has become slower, if there is one.
    std::optional<Finding> slowdown;
};

struct PullChoice
{
    size_t most = 0;
    /// These are listed too, however far down they would be.
    QString search;
    std::optional<qint64> wanted;
    /// Only this author's; empty for anyone's.
    QString author;
};

struct PullList
{
    /// The open ones, then the closed ones of the period or at least the latest, each by when they were updated.
    std::vector<PullSummary> pulls;
    bool hasMore = false;
};

/// Of the default branch: in the period, or else the latest.
struct CoverageTrend
{
    std::vector<CoveragePoint> points;
    /// The commit of the latest drop that has not been made good, if any.
    QString latestDrop;
    /// Only some of the period's older commits are among the points.
    bool isSampled = false;
};

struct CoverageChoices
{
    CoverageTrend trend;
    /// The commits that can be compared, newest first.
    std::vector<CommitCoverage> measured;
    std::vector<std::pair<PullRequest, PullCoverage>> pulls;
};

/// What the sidebar counts.
struct GroupCounts
{
    qsizetype annotations = 0;
    qsizetype openDeprecations = 0;
    qsizetype errors = 0;
};

} // namespace runboard
