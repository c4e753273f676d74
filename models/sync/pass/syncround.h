#pragma once

#include "models/domain/projects/syncstatus.h"
#include "models/domain/runs/run.h"

#include <map>
#include <set>

namespace runboard {

struct SyncRequest
{
    enum class Mode {
        /// Everything, within four fifths of the hourly quota.
        Complete,
        /// The history stops at half of the quota, and without a token most runs wait until they are opened.
        Background,
    };

    Mode mode = Mode::Complete;
    /// By default 90 days ago.
    std::optional<Time> since;
    /// Look for changes to old runs even if that was done a moment ago.
    bool thorough = true;
    /// If set, the jobs of a run under way are fetched again only if it is watched, or is one of these.
    std::optional<std::set<RunId>> onScreen;
};

enum class SyncStage : quint8 {
    /// What is new, and whatever else the state of the watched branches depends on.
    Latest,
    /// A share of the history.
    Backfill,
};

/// A long backfill is cut into turns, so that polls and other projects get theirs.
inline constexpr size_t mostRunsInATurn = 160;

/// The latest artifacts of all runs, which saves asking for those of each.
struct ArtifactListing
{
    std::map<RunId, std::vector<Artifact>> byRun;
    /// It has every artifact of a run that began and ended in this.
    TimeRange covers;
};

/// One look at a project: a turn for what is new, then turns of backfill. It holds what those turns share.
struct SyncRound
{
    SyncRequest request;
    SyncStage stage = SyncStage::Latest;
    SyncReport report;
    /// How many runs the next turn of backfill may fetch.
    size_t share = mostRunsInATurn;

    /// The runs that were in a list, and those whose jobs were asked for.
    std::set<RunId> listed;
    std::set<RunId> asked;
    /// The logs that could not be fetched, and wait for the next round; and how many were.
    std::vector<Link> failedLogs;
    qint64 logsRead = 0;
    bool hasGivenUpOnLogs = false;
    /// The same for the runs that are searched for test reports.
    std::set<RunId> failedScans;
    qint64 runsScanned = 0;
    bool hasGivenUpOnTests = false;
    std::optional<ArtifactListing> artifacts;
    /// Every run created after this was among the latest.
    Time coveredAfter = Time::min();
    bool hasListedHistory = false;
    bool hasSyncedReviews = false;
};

} // namespace runboard
