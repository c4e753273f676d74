#include "models/session/session.h"

#include "models/monitor/monitor.h"

#include "models/monitor/noticequeue.h"
#include <QtConcurrentRun>

namespace runboard {

Session::Session(Monitor &monitor)
    : m_monitor(monitor)
{
    connect(&monitor, &Monitor::projectsChanged, this, &Session::followProjects);
    connect(&monitor, &Monitor::storeSetAside, this, &Session::storeSetAside);
    connect(&m_editor, &ProjectEditor::added, this, &Session::selectProject);
    connect(&m_editor, &ProjectEditor::failed, this, &Session::showError);
    connect(&m_editor, &ProjectEditor::workflowsChosen, this, [this] {
        Selection all = m_selection;
        all.workflowId.clear();
        select(all);
    });
    // What the last selection showed must not stand under the new one for as long as indexing takes.
    connect(&queries(), &Queries::progressChanged, this, [this] {
        if (m_isSelecting && queries().progress() && !std::exchange(m_scopes, {}).empty())
            emit scopeChanged();
    });
}

bool Session::isLoaded() const
{
    return m_monitor.isLoaded();
}

bool Session::isSettled() const
{
    return m_monitor.isSettled();
}

const std::optional<Error> &Session::storeError() const
{
    return m_monitor.storeError() ? m_monitor.storeError() : m_error;
}

Time Session::now() const
{
    return m_monitor.now();
}

const std::vector<ProjectState> &Session::projects() const
{
    return m_monitor.projects();
}

const ProjectState *Session::currentProject() const
{
    return m_selection.project ? m_monitor.project(*m_selection.project) : nullptr;
}

Queries &Session::queries()
{
    return m_monitor.queries();
}

ScopePtr Session::scope() const
{
    const auto current = std::ranges::find_if(
        m_scopes, [this](const ScopePtr &scope) { return scope->project().id == m_selection.project; });
    return current == m_scopes.end() ? nullptr : *current;
}

void Session::select(const Selection &selection)
{
    if (selection == m_selection)
        return;
    const bool otherProject =
        selection.project != m_selection.project || selection.allProjects != m_selection.allProjects;
    m_selection = selection;
    m_isSelecting = true;
    // Coming from all projects, its scope is at hand.
    if (otherProject)
        std::erase_if(m_scopes, [&](const ScopePtr &scope) {
            return selection.allProjects || scope->project().id != selection.project;
        });
    readScopes();
    emit selectionChanged();
    if (otherProject)
        emit scopeChanged();
}

void Session::selectProject(ProjectId id)
{
    if (m_selection.project != id || m_selection.allProjects)
        select(m_selection.of(id));
}

void Session::followProjects(const std::set<ProjectId> &changed)
{
    if (!m_monitor.storeError() && !currentProject())
        select(m_selection.of(projects().empty() ? std::nullopt : std::optional(projects().front().project.id)));
    // The first scope was asked for together with the first states.
    const bool isFirst = !std::exchange(m_hasProjects, true);
    for (const ProjectId id : changed) {
        if (!isFirst && (m_selection.allProjects || id == m_selection.project))
            m_changed.insert(id);
        emit projectChanged(id);
    }

    const bool isOneGone = m_selection.allProjects && m_scopes.size() > projects().size();
    if (!m_reading.isUnderway() && (!m_changed.empty() || isOneGone))
        readScopes();
    emit projectsChanged();
    if (m_monitor.storeError() || projects().empty())
        emit scopeChanged();
}

void Session::readScopes()
{
    std::vector<ScopePtr> current = m_isSelecting ? std::vector<ScopePtr>() : m_scopes;
    std::erase_if(current, [this](const ScopePtr &scope) { return m_changed.contains(scope->project().id); });
    m_changed.clear();

    const auto read = [current, selection = m_selection, now = now()](Index &index) {
        return index.projects().and_then([&](const std::vector<Project> &projects) -> Result<std::vector<ScopePtr>> {
            std::vector<ScopePtr> scopes;
            for (const Project &project : projects) {
                if (!selection.allProjects && project.id != selection.project)
                    continue;
                const auto known =
                    std::ranges::find(current, project.id, [](const ScopePtr &scope) { return scope->project().id; });
                const Result<ScopePtr> scope =
                    known != current.end() ? *known : index.scope(project.id, selection.filter(now), now);
                if (!scope)
                    return failure(scope.error());
                scopes.push_back(*scope);
            }
            return scopes;
        });
    };
    m_reading.start(queries().ask(read), [this](Result<std::vector<ScopePtr>> scopes) {
        if (!scopes && m_isSelecting)
            m_scopes.clear();
        if (!scopes)
            return showError(scopes.error());
        m_error.reset();
        m_isSelecting = false;
        m_scopes = std::move(*scopes);
        emit scopeChanged();
        // After the page's own query, which a busy sync would otherwise always overtake.
        if (!m_changed.empty() && !m_reading.isUnderway())
            readScopes();
    });
}

void Session::showError(const Error &error)
{
    m_error = error;
    emit scopeChanged();
}

QFuture<Result<std::vector<Notice>>> Session::pastNotices()
{
    return queries().ask([](Index &index) { return noticequeue::history(index); });
}

QFuture<Done> Session::withOwnIndex(const std::function<Done(Index &)> &work)
{
    return QtConcurrent::run(&m_reportThreads, [work, directory = m_monitor.directory()] {
        Index index(directory);
        return work(index);
    });
}

} // namespace runboard
