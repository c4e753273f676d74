#include "models/workspace/runwatcher.h"

namespace runboard {

RunWatcher::RunWatcher(Workspace &workspace, Artifacts artifacts, QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_artifacts(artifacts)
{
    connect(&workspace, &Workspace::boardChanged, this, [this] {
        if (m_project == m_workspace.selection().project)
            load();
        else
            watch(std::nullopt);
    });
}

void RunWatcher::watch(const std::optional<RunId> &id)
{
    const std::optional<ProjectId> project = m_workspace.selection().project;
    if (id == m_id && project == m_project)
        return;
    m_project = project;
    m_id = id;
    m_workspace.sync().setShown(this, id);
    m_run = nullptr;
    m_problem.clear();
    m_fetching = id.has_value();
    m_fetchedFor.reset();
    m_latestLoad.dropAll();
    m_latestFetch.dropAll();
    load();
    emit changed();
}

void RunWatcher::load()
{
    // Until the board has come, the project may not be known to the scheduler.
    if (!m_id || !m_workspace.board() || m_workspace.board()->isFirstLook)
        return;
    m_workspace.loadRun(*m_id, this, m_latestLoad([this](const Result<RunPtr> &run) {
        if (run) {
            m_run = *run;
            fetchWhatIsMissing();
        } else {
            m_problem = run.error().message;
            m_fetching = false;
        }
        emit changed();
    }));
}

void RunWatcher::fetchWhatIsMissing()
{
    const bool wantsArtifacts =
        m_artifacts == Artifacts::Fetch && (!m_run || (!m_run->run.artifacts && m_run->run.details != Details::Gone));
    const bool wantsJobs = !m_run || m_run->run.details <= Details::AnnotationsDue;
    const Time state = m_run ? m_run->run.updated : Time();
    if (m_fetchedFor && (m_fetching || m_fetchedFor == state))
        return;
    m_fetchedFor = state;
    m_fetching = wantsJobs || wantsArtifacts;
    if (!m_fetching)
        return;
    m_workspace.sync().fetchRun(*m_project, *m_id, wantsArtifacts, this,
                                m_latestFetch([this](const SyncReport &report) {
                                    m_fetching = false;
                                    m_problem = report.problems.empty() ? QString() : report.problems.front().message;
                                    load();
                                }));
}

} // namespace runboard
