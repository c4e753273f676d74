#pragma once

#include "models/analysis/coverage/history.h"
#include "models/analysis/heatmaps/heatgrid.h"
#include "models/analysis/history/trends.h"
#include "models/analysis/pulls/pullcoverage.h"
#include "models/analysis/pulls/pullsummary.h"

#include "models/analysis/findings/lastgreen.h"
#include "models/analysis/heatmaps/commitgrid.h"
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

struct MatrixView
{
    /// The latest run of the workflow that most needs a look.
    ExplainedRunPtr featured;
    /// Of each workflow, the latest run in view with jobs: a watched one that passed or failed, if there is one.
    std::vector<ExplainedRunPtr> latest;
    PassCounts passCounts;
};

struct HistoryChoice
{
    QString workflowId;
    /// Empty for all in view.
    QString branch;
    size_t mostRuns = 0;
};

struct JobHistory
{
    HeatGrid grid;
    bool hasEarlierRuns = false;
};

/// Of the branch in view, or else the default one.
struct CommitHistory
{
    QString branch;
    /// Newest first.
    std::vector<BranchCommit> commits;
    bool hasEarlierCommits = false;
    std::optional<GreenCommit> lastGreen;
};

/// The checks of one commit of a pull request.
struct BlamedChecks
{
    std::vector<PullCheck> checks;
    QString baseBranch;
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
    /// How many more there are.
    int omitted = 0;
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

} // namespace runboard
