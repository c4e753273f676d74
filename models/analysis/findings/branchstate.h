#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/findings/flakes.h"
#include "models/analysis/runs/mentions.h"

namespace runboard {

/// When a workflow's scheduled runs start.
struct Rhythm
{
    RunHeader last;
    Seconds usualGap{};
    /// The longest that has come twice, such as a weekend.
    Seconds longGap{};
};

struct UnreadRun
{
    RunId id;
    bool live = false;
};

/// The same branch without the runs that are no verdict on it: those under way, whose jobs fail one by one, and those
/// that were stopped. Notices go by this.
struct SettledState
{
    RunId latest;
    /// That run lacks its jobs, or is being run again.
    bool isPending = false;
    bool hasUnreadRuns = false;
    std::vector<Finding> breakages;
};

/// All that follows from one workflow's watched runs on one branch.
struct BranchState
{
    Workflow workflow;
    QString branch;
    /// What is broken, every fix, and what is slower.
    std::vector<Finding> findings;
    bool hasResult = false;
    bool hasUnknownResult = false;
    /// The runs whose jobs have not been fetched and could change a result, newest first.
    std::vector<UnreadRun> unreadRuns;
    /// The events that are not watched, and whose last two decided runs failed.
    QStringList failingEvents;
    std::optional<Rhythm> rhythm;
    /// Passes on a retry in all its runs, and the latest short streaks.
    FlakeTally retries;
    FlakeTally streaks;
    /// The ids of the latest runs that have results, oldest first.
    QStringList recentRuns;
    std::optional<SettledState> settled;

    static BranchState of(const BranchHistory &branchHistory);
    bool isBroken() const { return std::ranges::count(findings, Finding::Kind::Broken, &Finding::kind) > 0; }
};

} // namespace runboard
