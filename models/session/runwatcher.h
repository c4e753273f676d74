#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "models/session/servicerequests.h"

#include <QObject>

namespace runboard {

/// Follows one run in full detail, and fetches what the store lacks of it.
class RunWatcher : public QObject
{
    Q_OBJECT

public:
    enum class Artifacts { Skip, Fetch };

    RunWatcher(Queries &queries, ServiceRequests &requests, Artifacts artifacts);

    /// Reads the run again. It is of this scope's project, and is not read while there is no scope.
    void setScope(const ScopePtr &scope);
    void watch(const std::optional<RunId> &id);

    const std::optional<RunId> &id() const { return m_id; }
    /// Null until it has been read, and if there is no such run.
    const ExplainedRunPtr &run() const { return m_run; }
    bool isFetching() const { return m_fetching; }
    /// Why the last fetch left something out.
    const QString &problem() const { return m_problem; }

signals:
    void changed();

private:
    void forgetRun();
    void load();
    void fetchWhatIsMissing();

    Queries &m_queries;
    ServiceRequests &m_requests;
    Artifacts m_artifacts;
    std::optional<ProjectId> m_project;
    std::optional<RunId> m_id;
    ExplainedRunPtr m_run;
    QString m_problem;
    bool m_fetching = false;
    /// The state of the run when it was last fetched for. One try for each state spares the quota.
    std::optional<Time> m_fetchedFor;
    Request m_loading;
    Request m_fetch;
};

} // namespace runboard
