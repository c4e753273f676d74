#pragma once

#include "models/domain/projects/hosts.h"
#include "models/domain/projects/project.h"

namespace runboard {

struct SyncProgress
{
    enum class Stage { Latest, History, Jobs, PullRequests, Coverage, Logs, Tests };

    Stage stage = Stage::Latest;
    qint64 done = 0;
    qint64 total = 0;
    std::optional<Quota> quota;

    QString text() const;
};

/// Failed jobs whose logs are still to be read.
struct UnreadLogs
{
    /// The first few.
    std::vector<Link> next;
    qint64 count = 0;
};

/// How a round stands after one of its turns.
struct SyncReport
{
    std::vector<Error> problems;
    /// What is missing, but no reason to call the sync incomplete.
    QStringList notes;
    std::optional<Quota> quota;
    /// How many requests of this turn used quota.
    int cost = 0;
    bool anonymous = false;
    bool hasLiveRuns = false;
    /// The round has another turn to take.
    bool hasMore = false;
    /// The project that has taken this one's address.
    std::optional<ProjectId> successor;
};

struct SyncStatus
{
    /// Present while a sync runs.
    std::optional<SyncProgress> progress;
    /// Of the last sync that ended.
    std::optional<SyncReport> report;

    std::optional<Quota> quota() const;
};

/// A stretch of a branch in which something went wrong, and whose commits are not known yet.
struct UnlistedCommits
{
    QString base;
    QString head;
    QString workflowId;
    QString branch;
    /// Of the runs that come after the last good one, up to the first bad.
    TimeRange created;
    /// Something broke in it, so the files of its commits are wanted too.
    bool wantsFiles = false;
};

} // namespace runboard
