#pragma once

#include "models/analysis/coverage/history.h"
#include "models/analysis/filter.h"
#include "models/analysis/pulls/pullsummary.h"

namespace runboard {

struct Environment
{
    QString name;
    /// Newest first: the latest in any case, and the others of the period.
    std::vector<Deployment> history;
};

/// A board's pull requests, deployments and coverage.
struct ForgeView
{
    /// The open ones, then the closed ones of the period or at least the latest, each by when they were updated.
    std::vector<PullSummary> pulls;
    /// The most recently deployed first.
    std::vector<Environment> environments;
    /// The outside checks at the tip of the default branch, the worst first.
    BranchChecks tip;
    /// Of the default branch: in the period, or else the latest.
    std::vector<CoveragePoint> coverage;
    /// The latest first.
    std::vector<Finding> coverageDrops;
    /// The commits that can be compared, newest first.
    std::vector<CommitCoverage> measured;
    /// What could not be fetched or read, and why.
    QStringList notes;
    QStringList coverageNotes;
    /// The server has been asked for them, so that none means none.
    bool listsPulls = false;
    /// The user's own login, if it is known.
    QString viewer;

    bool isEmpty() const { return pulls.empty() && environments.empty() && tip.checks.empty() && coverage.empty(); }
    const PullSummary *findPull(qint64 number) const;
    const PullSummary *pullOf(const Deployment &deployment) const;
};

/// What a `ForgeView` needs of all history. No filter changes it.
struct ForgeHistory
{
    /// `all` are the project's runs, newest first and without jobs, with their pull requests filled in.
    ForgeHistory(const Project &project, const ForgeData &data, std::vector<Run> all);

    std::vector<Run> runs;
    QHash<QString, Time> commitTimes;
    /// Of the default branch.
    std::vector<CoveragePoint> coverage;
};

/// Works a `ForgeView` out in two steps, as it needs the jobs of only some runs.
class ForgeAnalysis
{
public:
    ForgeAnalysis(const Project &project, const ForgeData &data, const Filter &filter,
                  std::shared_ptr<const ForgeHistory> history);
    std::vector<Run> runsNeeded() const;
    /// `needed` are those runs, explained. `others` may add to what is known to be flaky.
    ForgeView view(std::span<const RunPtr> needed, std::span<const RunPtr> others) const;

private:
    std::vector<const PullRequest *> pullsInView() const;
    std::vector<PullSummary> summarise(std::span<const RunPtr> needed, std::span<const RunPtr> others) const;
    void addCoverage(ForgeView &view) const;

    const Project &m_project;
    const ForgeData &m_data;
    const Filter &m_filter;
    std::shared_ptr<const ForgeHistory> m_history;
    const std::vector<Run> &m_runs;
    std::vector<const PullRequest *> m_pulls;
};

} // namespace runboard
