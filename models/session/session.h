#pragma once

#include "models/domain/base/request.h"
#include "models/domain/projects/notice.h"
#include "models/index/queries.h"
#include "models/session/accounts.h"
#include "models/session/projecteditor.h"
#include "models/session/selection.h"
#include "models/session/servicerequests.h"

#include "models/session/sharing.h"
#include <QObject>
#include <set>

namespace runboard {

class Monitor;

/// What one window looks at: the projects, the selection, and the scope that its pages start from. It never waits.
class Session : public QObject
{
    Q_OBJECT

public:
    explicit Session(Monitor &monitor);

    /// Whether the store has been read once.
    bool isLoaded() const;
    /// Nothing is on its way, from the disk or the network.
    bool isSettled() const;
    const std::optional<Error> &storeError() const;
    Time now() const;

    const std::vector<ProjectState> &projects() const;
    const ProjectState *currentProject() const;
    const Selection &selection() const { return m_selection; }
    /// The current project's; null until it has been read.
    ScopePtr scope() const;
    /// The scopes are still those of the selection before.
    bool isSelecting() const { return m_isSelecting; }
    /// Of every project if all are selected, else just that one.
    const std::vector<ScopePtr> &scopes() const { return m_scopes; }

    void select(const Selection &selection);
    void selectProject(ProjectId id);

    QFuture<Result<std::vector<Notice>>> pastNotices();
    /// Runs `work` with an index of its own, so that a long report holds up no page.
    QFuture<Done> withOwnIndex(const std::function<Done(Index &)> &work);

    Queries &queries();
    ServiceRequests &requests() { return m_requests; }
    ProjectEditor &editor() { return m_editor; }
    Accounts &accounts() { return m_accounts; }
    Sharing &sharing() { return m_sharing; }

signals:
    void projectsChanged();
    /// Its history or its settings. `projectsChanged()` follows.
    void projectChanged(runboard::ProjectId id);
    void selectionChanged();
    void scopeChanged();
    void storeSetAside(const QString &notice);

private:
    void followProjects(const std::set<ProjectId> &changed);
    void readScopes();
    void showError(const Error &error);

    Monitor &m_monitor;
    ServiceRequests m_requests{m_monitor};
    ProjectEditor m_editor{m_monitor};
    Accounts m_accounts{m_monitor};
    Sharing m_sharing{m_monitor};
    Selection m_selection;
    std::vector<ScopePtr> m_scopes;
    bool m_isSelecting = false;
    bool m_hasProjects = false;
    /// Changed since their scopes were asked for.
    std::set<ProjectId> m_changed;
    std::optional<Error> m_error;
    Request m_reading;
    /// Quitting waits for a report that is being written.
    QThreadPool m_reportThreads;
};

} // namespace runboard
