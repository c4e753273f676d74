#pragma once

#include "models/analysis/findings/track.h"

namespace runboard {

/// The default branch of a workflow, then those that the user has added.
QStringList watchedBranches(const Project &project, const QString &workflowId);
/// The same for all workflows.
QStringList watchedBranches(const Project &project);

inline constexpr Days defaultHistory(90);

/// The times, within `defaultHistory` of the last sync, in which a branch may have runs that are not stored. Newest
/// first.
std::vector<TimeRange> unlistedRanges(const Project &project, const QString &branch);
/// On any watched branch.
bool hasUnlistedRuns(const Project &project);

/// It tests the code of one of the project's watched branches.
bool isWatched(const Run &run, const Project &project);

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

/// Why "nothing is broken" could not be trusted, the weightiest first.
enum class Doubt : quint8 {
    NotSynced,
    Stale,
    SyncFailed,
    UnlistedRuns,
    UnreadRuns,
    UnknownResult,
    UnreadLiveRun,
    NoResult
};

/// A project at a glance, whatever the filters.
struct ProjectState
{
    Project project;
    std::vector<Track> tracks;
    QStringList failingWorkflows;
    /// A workflow that is broken with no failed job counts as one.
    int brokenJobs = 0;
    int runsUnderway = 0;
    qint64 storedRuns = 0;
    std::vector<RunningBuild> running;

    bool hasResult = false;
    bool hasUnknownResult = false;
    /// A merge-queue run may count, but the pull requests have not been listed since.
    bool awaitsPullRequests = false;
    /// Watched runs whose jobs have not been fetched and could change a result, each track's newest first.
    std::vector<Run> unreadRuns;
    /// Workflows that keep failing on a watched branch for an event that is not watched, each with that event.
    std::vector<std::pair<QString, QString>> unjudged;

    /// Works out what follows from `tracks`, and drops those without watched runs.
    void judge();

    bool isBroken() const { return brokenJobs > 0; }
    std::optional<Doubt> doubt(Time now) const;
    /// Failed, passed or unknown: the one answer of `status`, the tray, the sidebar and the Overview.
    Outcome outcome(Time now) const;

    QString text(Time now) const;
    /// Empty without a doubt.
    QString doubtText(Time now) const;
    /// One sentence on `unjudged`, or none.
    QString unjudgedText() const;
};

} // namespace runboard
