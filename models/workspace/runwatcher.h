#pragma once

#include "models/workspace/workspace.h"

namespace runboard {

/// Follows one run of the current project in full detail, and fetches what the store lacks of it.
class RunWatcher : public QObject
{
    Q_OBJECT

public:
    enum class Artifacts { Skip, Fetch };

    RunWatcher(Workspace &workspace, Artifacts artifacts, QObject *parent = nullptr);

    void watch(const std::optional<RunId> &id);
    const std::optional<RunId> &id() const { return m_id; }

    /// Null until it has been read, and if there is no such run.
    const RunPtr &run() const { return m_run; }
    bool isFetching() const { return m_fetching; }
    /// Why the last fetch left something out.
    const QString &problem() const { return m_problem; }

signals:
    void changed();

private:
    void load();
    void fetchWhatIsMissing();

    Workspace &m_workspace;
    Artifacts m_artifacts;
    std::optional<ProjectId> m_project;
    std::optional<RunId> m_id;
    RunPtr m_run;
    QString m_problem;
    bool m_fetching = false;
    /// The state of the run when it was last fetched for. One try for each state spares the quota.
    std::optional<Time> m_fetchedFor;
    LatestOnly m_latestLoad;
    LatestOnly m_latestFetch;
};

} // namespace runboard
