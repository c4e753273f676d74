#pragma once

#include "models/analysis/judge/waitstate.h"
#include "models/sync/projectsync.h"
#include "models/topics/changes/changeanswer.h"
#include "models/topics/output/document.h"
#include <thread>

namespace runboard {

/// Looks at one commit again and again, and says when there is an answer. It waits for the network, but never sleeps.
class CommitFollower
{
public:
    CommitFollower(const SyncEnvironment &environment, const Token &token, ProjectId project, ChangeAddress address,
                   const std::stop_token &stop = {});

    /// After a failure, the last answer stands.
    [[nodiscard]] Done look();
    /// Null until a look has worked.
    const ChangeAnswer *answer() const { return m_answer ? &*m_answer : nullptr; }
    /// The service has a run, a check or a pull request of the commit.
    bool isKnownToService() const;
    /// With `untilAllEnd`, a new failure is no answer while other jobs run.
    WaitState state(bool untilAllEnd) const;
    /// Until the next look. It grows so that the hourly quota lasts.
    Seconds pause() const;

    /// Starts to sync the project's history on another thread, unless that is recent or another process is at it.
    void fetchHistory();
    /// Leaves the other runs of the commit out of a re-run.
    void keepToRun(qint64 number);
    /// Returns what it has run again. A flake that it has re-run before is left.
    [[nodiscard]] Result<QStringList> rerunFlakes();
    [[nodiscard]] Result<QStringList> rerunFailures();

private:
    bool hasMovedOn(const CommitLook &look);
    Result<QStringList> rerun(std::span<const std::pair<Action, Link>> reruns);
    bool awaitsRerun() const;

    SyncEnvironment m_environment;
    Token m_token;
    ProjectSync m_sync;
    Index m_index;
    ProjectId m_project;
    ChangeAddress m_address;
    Time m_started;
    std::optional<ChangeAnswer> m_answer;
    SyncReport m_report;
    bool m_wasTip = false;
    bool m_hasMovedOn = false;
    /// In a row: the looks that lacked a log or a reply, and those at which nothing more could come.
    int m_partialLooks = 0;
    int m_idleLooks = 0;
    /// The `attemptKey()` that each run had when it was asked to run again, and when the last was.
    QSet<QString> m_rerunAttempts;
    Time m_rerunAt;
    QSet<QString> m_rerunFlakes;
    std::atomic<bool> m_isFetchingHistory = false;
    std::jthread m_history;
};

} // namespace runboard
