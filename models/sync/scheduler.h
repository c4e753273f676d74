#pragma once

#include "models/domain/projects/syncstatus.h"
#include "models/sync/pass/syncround.h"

#include <map>

namespace runboard {

/// Decides whose turn it is, for the window and the command line. It does no work itself, and has no clock.
///
/// Projects on one host share its quota. Each gets its latest runs before any gets a backfill, backfills take turns,
/// and polls are spaced so that the quota lasts until its reset.
class Scheduler
{
public:
    enum class Mode { Once, Polling };

    struct Turn
    {
        ProjectId project{};
        SyncStage stage = SyncStage::Latest;
        /// For `SyncRound::share`.
        size_t share = mostRunsInATurn;
    };

    explicit Scheduler(Mode mode);

    /// Its first poll is due at once.
    void add(const Project &project);
    void remove(ProjectId id);
    /// Makes a poll due at once, or as soon as the project's present turn has ended.
    void requestPoll(ProjectId id);

    /// A turn to start now, which then counts as under way.
    std::optional<Turn> next(Time now);
    void finish(ProjectId id, const SyncReport &report, Time now);

    /// When the next poll is due, of the projects that have no turn under way.
    std::optional<Time> nextPoll() const;

private:
    struct Entry
    {
        QString host;
        std::optional<SyncStage> underway;
        /// A poll that is due whatever it costs: the first, or one that the user asked for.
        bool isRequested = true;
        bool isOnRequestedPoll = false;
        bool hasBackfill = false;
        Time polledAt;
        /// The number of its last turn of backfill.
        quint64 lastBackfill = 0;
        /// The pause that it would like, and the requests that a poll is expected to cost.
        Seconds pause{};
        std::optional<double> cost;
        Time due = Time::max();
    };

    struct Host
    {
        std::optional<Quota> quota;
        Time backfilledAt;
    };

    bool mayBackfill(const QString &host) const;
    size_t backfillShare(const QString &host, Time now) const;
    void spacePolls(const QString &host, Time now);

    Mode m_mode;
    std::map<ProjectId, Entry> m_entries;
    std::map<QString, Host> m_hosts;
    quint64 m_turns = 0;
};

} // namespace runboard
