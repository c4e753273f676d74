#include "models/session/runwatcher.h"

namespace runboard {

RunWatcher::RunWatcher(Queries &queries, ServiceRequests &requests, Artifacts artifacts)
    : m_queries(queries)
    , m_requests(requests)
    , m_artifacts(artifacts)
{
}

void RunWatcher::setScope(const ScopePtr &scope)
{
    const std::optional<ProjectId> project = scope ? std::optional(scope->project().id) : std::nullopt;
    if (std::exchange(m_project, project) != project)
        forgetRun();
    load();
}

void RunWatcher::watch(const std::optional<RunId> &id)
{
    if (std::exchange(m_id, id) == id)
        return;
    m_requests.setShown(this, id);
    forgetRun();
    load();
}

void RunWatcher::forgetRun()
{
    m_run = nullptr;
    m_problem.clear();
    m_fetching = m_id.has_value();
    m_fetchedFor.reset();
    m_loading.cancel();
    m_fetch.cancel();
    emit changed();
}

void RunWatcher::load()
{
    if (!m_id || !m_project)
        return;
    m_loading.start(m_queries.ask(&Index::run, *m_project, *m_id), [this](const Result<ExplainedRunPtr> &run) {
        if (run) {
            m_run = *run;
            fetchWhatIsMissing();
        } else {
            m_problem = run.error().message;
            m_fetching = false;
        }
        emit changed();
    });
}

void RunWatcher::fetchWhatIsMissing()
{
    const bool wantsArtifacts = m_artifacts == Artifacts::Fetch
        && (!m_run || (!m_run->run.artifacts && m_run->run.fetchState != FetchState::Gone));
    const bool wantsJobs = !m_run || m_run->run.fetchState <= FetchState::AnnotationsDue;
    const Time state = m_run ? m_run->run.updated : Time();
    if (m_fetchedFor && (m_fetching || m_fetchedFor == state))
        return;
    m_fetchedFor = state;
    m_fetching = wantsJobs || wantsArtifacts;
    if (!m_fetching)
        return;
    m_fetch.start(m_requests.fetchRun(*m_project, *m_id, wantsArtifacts), [this](const SyncReport &report) {
        m_fetching = false;
        m_problem = report.problems.empty() ? QString() : report.problems.front().message;
        load();
    });
}

} // namespace runboard
