#pragma once

#include "models/analysis/findings/branchstate.h"
#include "models/analysis/judge/ruling.h"
#include "models/domain/base/timestamps.h"

namespace runboard {

struct RunningBuild
{
    RunId run;
    QString label;
    QString branch;
    bool isWatched = false;
    bool isQueued = false;
    /// By the median of its workflow's latest passes.
    std::optional<Time> expectedEnd;
};

/// Those of `runs`, which are newest first, that are under way: the watched ones first.
std::vector<RunningBuild> runningBuilds(std::span<const Run> runs, const Project &project);

/// A project at a glance, whatever the filters.
struct ProjectState
{
    Project project;
    std::vector<Workflow> workflows;
    /// Of each followed workflow on each watched branch.
    std::vector<BranchState> branches;
    qint64 storedRuns = 0;
    std::vector<RunningBuild> running;
    /// A merge-queue run may count, but the pull requests have not been listed since.
    bool awaitsPullRequests = false;
    /// Those that a pattern matches and no longer follows, as they have had no run for long. The red ones first.
    QStringList dormantBranches;
    /// For the state at an earlier time, which a later sync vouches for: the time of that sync.
    std::optional<Time> judgedAt;

    QStringList failingWorkflows() const;
    /// A workflow that is broken with no failed job counts as one.
    int brokenJobs() const;
    /// The breakage that this job of this run is part of, or null.
    const Finding *breakageOf(const RunId &run, const QString &jobName) const;
    /// It is only a confirmed breakage of a watched branch, which may have begun before its runs.
    bool explains(const Outage &outage) const;
    std::vector<UnreadRun> unreadRuns() const;
    /// Of the followed workflows, on the watched branches.
    std::vector<UnusableWorkflow> unusableWorkflows() const;
    /// Workflows that keep failing on a watched branch for an event that is not watched, each with that event.
    std::vector<std::pair<QString, QString>> unjudged() const;

    bool isBroken() const { return std::ranges::any_of(branches, &BranchState::isBroken); }

    BranchEvidence evidence() const;
    /// The one answer of `status`, the tray, the sidebar and the Overview.
    Ruling health(Time now) const { return Ruling::onHealth(project, evidence(), judgedAt.value_or(now)); }
};

/// The state of watched branches in one word. Worst first.
enum class BranchHealth : quint8 { Broken, Unknown, Running, Passing };

BranchHealth healthOf(const ProjectState &state, Time now);
/// The worst of those that are not archived; unknown with none.
BranchHealth healthOf(std::span<const ProjectState> states, Time now);

} // namespace runboard
