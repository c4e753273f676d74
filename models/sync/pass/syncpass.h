#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/projects/syncstatus.h"
#include "models/formats/log.h"
#include "models/providers/common/provider.h"
#include "models/store/database.h"
#include "models/store/logcache.h"
#include "models/sync/pass/syncround.h"
#include <functional>
#include <stop_token>

namespace runboard {

struct Abridgement
{
    QByteArray excerpt;
    /// The key of its first error, if a log in which its job passed could show that to be harmless.
    std::optional<QString> doubt;
};

/// What a sync must know in order to fetch the right things, and only the analysis can tell.
struct SyncAdvisor
{
    /// The runs whose jobs could change the state of a watched branch, each workflow's newest first.
    std::function<Result<std::vector<RunId>>(ProjectId, const std::stop_token &)> unreadRuns;
    /// Failed jobs without a read log, in runs created since a time, up to a limit, the most urgent first.
    std::function<Result<UnreadLogs>(ProjectId, Time, size_t, const std::stop_token &)> unreadLogs;
    /// The stretches whose commits are suspects.
    std::function<Result<std::vector<UnlistedCommits>>(ProjectId, const std::stop_token &)> unlistedCommits;
    /// What to keep of a failed job's log.
    std::function<Abridgement(const Log &, const Job &)> abridge;
    /// For each of these failed jobs, where it passed not long before.
    std::function<Result<std::vector<std::optional<Link>>>(ProjectId, std::span<const Link>, const std::stop_token &)>
        recentPasses;
};

struct Connection;

/// Called on the syncing thread.
struct SyncObserver
{
    std::function<void(const SyncProgress &)> progressed = [](const SyncProgress &) {};
    std::function<void()> stored = [] {};
};

/// Which jobs a run had, which decides whether its workflow's file is known.
struct JobNames
{
    QString workflowId;
    QString path;
    QString commit;
    Time created;
    QStringList jobNames;

    static JobNames of(const Run &run)
    {
        return {run.workflowId, run.workflowPath, run.commit, run.created, run.jobNames()};
    }
};

/// What the parts of one turn of one project share.
struct SyncPass
{
    Database &database;
    Provider &provider;
    Project project;
    Time now;
    SyncObserver observer;
    LogCache logs;
    SyncRound &round;
    std::vector<Error> &problems = round.report.problems;
    /// Of the finished runs whose jobs this pass fetched, newest first.
    std::vector<JobNames> jobNameSets;
    bool isAnonymous = false;
    /// To a server other than the project's, with its token if there is one.
    std::function<Connection(const QUrl &)> connectionTo;
    SyncAdvisor advisor;
    /// It has stored something new.
    bool hasStored = false;
    /// The token's owner, whose runs are followed closely. Empty if that is not known.
    QString viewer;

    /// Notes a failure once, and returns whether there was none.
    template <typename Value>
    bool check(const Result<Value> &result, const QString &subject = {})
    {
        if (!result)
            note(result.error(), subject);
        return result.has_value();
    }

    /// The same for a write, which tells the observer if it changed anything.
    bool checkSaved(const Result<bool> &changed);
    void note(Error error, const QString &subject = {});
    void report(SyncProgress::Stage stage, qint64 done = 0, qint64 total = 0) const;

    /// Something went wrong that further requests would meet too.
    bool isHalted() const;
    /// There is no token, and the hourly quota is small.
    bool isFrugal() const;
    /// Logs and artifacts, without being asked.
    bool mayDownload() const;
    /// With nothing left to download, there is nothing until this changes.
    QString downloadCircumstances();
};

} // namespace runboard
