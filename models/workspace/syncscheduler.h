#pragma once

#include "models/credentials/tokens.h"
#include "models/sync/projectsync.h"
#include "models/sync/scheduler.h"
#include "models/workspace/worker.h"

#include <QTimer>

namespace runboard {

struct SyncStatus
{
    /// Present while a sync runs.
    std::optional<SyncProgress> progress;
    /// Of the last sync that ended.
    std::optional<SyncReport> report;

    std::optional<Quota> quota() const;
};

/// Takes the turns that a `Scheduler` gives out while the window is open. It lives on the GUI thread; the syncing does
/// not.
class SyncScheduler : public QObject
{
    Q_OBJECT

public:
    SyncScheduler(SyncEnvironment environment, Tokens &tokens);
    ~SyncScheduler() override;

    /// Starts on new ones at once, and stops on those that are gone.
    void setProjects(const std::vector<Project> &projects);
    void syncNow(ProjectId id);
    void syncAll();
    /// A look for news that leaves old runs alone unless they are due.
    void poll(ProjectId id);
    /// Timers stand still during sleep, so the clock is looked at now and then. After a leap, all is synced.
    void checkClock();
    void fetchRun(ProjectId id, const RunId &run, bool withArtifacts, QObject *context,
                  const std::function<void(const SyncReport &)> &done);
    void add(const Project &located, const Token &token, QObject *context,
             const std::function<void(const Result<Project> &)> &done);

    /// Runs `errand(SyncPass &, const Call &)` on a worker, and hands its Result to `done`.
    template <typename Errand, typename Receive>
    void perform(ProjectId id, QObject *context, const Errand &errand, const Receive &done)
    {
        withSync(id, [this, id, errand, done, alive = QPointer(context)](const ProjectSync &sync) {
            m_errands.run(alive, [sync, id, errand] { return sync.perform(id, errand); }, done);
        });
    }
    /// Re-runs or cancels, and then syncs to show what came of it.
    void act(ProjectId id, Action action, const Link &target, QObject *context,
             const std::function<void(const Done &)> &done);

    SyncStatus status(ProjectId id) const;
    bool isIdle() const;
    bool isPolling() const;

    /// The jobs of a run under way are fetched with every poll while any viewer shows it.
    void setShown(const QObject *viewer, const std::optional<RunId> &run);

    /// For other work that waits for the network.
    Worker &errands() { return m_errands; }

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

    void withSync(ProjectId id, const std::function<void(const ProjectSync &)> &use);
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
    Worker m_polls{turnsAtOnce};
    /// Apart from the polls, so that the user never waits behind a backfill.
    Worker m_errands{2};
};

} // namespace runboard
