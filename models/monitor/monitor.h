#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "models/monitor/poller.h"
#include "models/net/network.h"

#include <QObject>
#include <QTimer>
#include <set>

namespace runboard {

/// Keeps every project synced and indexed, and knows the state of each. It needs no window, and never waits.
class Monitor : public QObject
{
    Q_OBJECT

public:
    Monitor(const SyncEnvironment &environment, Tokens &tokens);

    /// Whether the store has been read once.
    bool isLoaded() const { return m_loaded; }
    /// No sync is under way, and no answer is awaited.
    bool isSettled() const;
    /// After one, the last good states stay.
    const std::optional<Error> &storeError() const { return m_storeError; }
    const std::vector<ProjectState> &projects() const { return m_projects; }
    /// Null if it is not among them.
    const ProjectState *project(ProjectId id) const;

    /// Reads the list of projects again, and this one's state. An answer that was on its way is dropped.
    void refresh(ProjectId id);
    void refreshAll();

    Time now() const { return m_environment.clock(); }
    Network &network() const { return m_environment.network; }
    Tokens &tokens() const { return m_tokens; }
    const DataDirectory &directory() const { return m_environment.directory; }
    Queries &queries() { return m_queries; }
    Poller &poller() { return m_poller; }

signals:
    /// `changed` are those whose states were read anew.
    void projectsChanged(const std::set<runboard::ProjectId> &changed);
    void storeSetAside(const QString &notice);

private:
    /// Every project, with a state if it was read.
    using Listing = std::vector<std::pair<ProjectId, std::optional<ProjectState>>>;

    void refreshSoon(ProjectId id);
    void read();
    void take(Result<Listing> listing);

    SyncEnvironment m_environment;
    Tokens &m_tokens;
    std::vector<ProjectState> m_projects;
    std::optional<Error> m_storeError;
    bool m_loaded = false;
    /// Changed since the read under way began, and before that.
    std::set<ProjectId> m_changed;
    std::set<ProjectId> m_beingRead;
    QTimer m_pause;
    Queries m_queries;
    Request m_reading;
    Poller m_poller;
};

} // namespace runboard
