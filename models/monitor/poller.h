#pragma once

#include "models/monitor/tokens.h"
#include "models/sync/projectsync.h"
#include "models/sync/scheduler.h"

#include <QPromise>
#include <QThreadPool>
#include <QTimer>

namespace runboard {

/// Takes the turns that a `Scheduler` gives out while the window is open. It lives on the GUI thread; the syncing does
/// not.
class Poller : public QObject
{
    Q_OBJECT

public:
    Poller(SyncEnvironment environment, Tokens &tokens);
    ~Poller() override;

    /// Starts on new ones at once, and stops on those that are gone.
    void setProjects(const std::vector<Project> &projects);
    void syncNow(ProjectId id);
    void syncAll();
    /// A look for news that leaves old runs alone unless they are due.
    void poll(ProjectId id);
    /// Timers stand still during sleep, so the clock is looked at now and then. After a leap, all is synced.
    void checkClock();
    QFuture<SyncReport> fetchRun(ProjectId id, const RunId &run, bool withArtifacts);
    QFuture<Result<Project>> add(const Project &located, const Token &token);
    QFuture<Result<std::vector<Project>>> projectsOf(const Project &owner, const Token &token);

    /// Runs `request(SyncPass &, const Call &)`, which returns a Result, on another thread.
    template <typename ServiceCall>
    auto perform(ProjectId id, const ServiceCall &request)
    {
        return withSync(id, [id, request](const ProjectSync &sync) { return sync.perform(id, request); });
    }

    SyncStatus status(ProjectId id) const;

    bool isPolling() const;

    /// The jobs of a run under way are fetched with every poll while any viewer shows it.
    void setShown(const QObject *viewer, const std::optional<RunId> &run);

    /// For other work that waits for the network.
    QThreadPool &requestThreads() { return m_requests; }

signals:
    void statusChanged(runboard::ProjectId id);
    void stored(runboard::ProjectId id);
    void synced(runboard::ProjectId id, const runboard::SyncReport &report);
    void resumed();

private:
    static constexpr int turnsAtOnce = 3;

    struct Entry
    {
        Project project;
        SyncStatus status;
        /// The context of the answers that are for this project.
        QObject life;
        std::stop_source stop;
        bool thoroughWanted = false;
        std::shared_ptr<SyncRound> round;
        /// When a poll last fetched the jobs of all runs under way.
        Time refreshedAllAt;
    };

    /// The future is cancelled if the project is gone.
    template <typename Work, typename Value = std::invoke_result_t<Work, const ProjectSync &>>
    QFuture<Value> withSync(ProjectId id, const Work &work)
    {
        const auto promise = std::make_shared<QPromise<Value>>();
        promise->start();
        if (const auto found = m_entries.find(id); found != m_entries.end()) {
            withTokens(found->second, false, [this, promise, work](const ProjectSync &sync) {
                m_requests.start([promise, work, sync] {
                    if (!promise->isCanceled())
                        promise->addResult(work(sync));
                    promise->finish();
                });
            });
        }
        return promise->future();
    }

    void withTokens(Entry &entry, bool showsProgress, const std::function<void(const ProjectSync &)> &use);
    void startTurns();
    void start(Scheduler::Turn turn);
    SyncRequest pollRequest(Entry &entry);
    void finish(ProjectId id, const SyncReport &report);
    ProjectSync syncFor(const Entry &entry, const Token &token, bool showsProgress);

    SyncEnvironment m_environment;
    Tokens &m_tokens;
    std::map<ProjectId, Entry> m_entries;
    Scheduler m_scheduler{Scheduler::Mode::Polling};
    std::set<ProjectId> m_underway;
    std::map<const QObject *, RunId> m_shown;
    QTimer m_nextPoll;
    std::stop_source m_closing;
    QTimer m_heartbeat;
    Time m_lastBeat = m_environment.clock();
    QThreadPool m_polls;
    /// Apart from the polls, so that the user never waits behind a backfill.
    QThreadPool m_requests;
};

} // namespace runboard
