#include "models/monitor/monitor.h"

namespace runboard {

Monitor::Monitor(const SyncEnvironment &environment, Tokens &tokens)
    : m_environment(environment)
    , m_tokens(tokens)
    , m_queries(environment.directory)
    , m_poller(environment, tokens)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(80ms);
    connect(&m_pause, &QTimer::timeout, this, &Monitor::read);
    connect(&m_poller, &Poller::stored, this, &Monitor::refreshSoon);
    read();
}

bool Monitor::isSettled() const
{
    return !areAnswersPending() && !m_poller.isPolling() && !m_pause.isActive();
}

const ProjectState *Monitor::project(ProjectId id) const
{
    const auto found = std::ranges::find(m_projects, id, [](const ProjectState &state) { return state.project.id; });
    return found == m_projects.end() ? nullptr : &*found;
}

void Monitor::refresh(ProjectId id)
{
    m_changed.insert(id);
    read();
}

void Monitor::refreshAll()
{
    for (const ProjectState &state : m_projects)
        m_changed.insert(state.project.id);
    read();
}

void Monitor::refreshSoon(ProjectId id)
{
    m_changed.insert(id);
    // Waiting for the read under way keeps a busy sync from cancelling every answer before it is shown.
    if (!m_reading.isUnderway() && !m_pause.isActive())
        m_pause.start();
}

void Monitor::read()
{
    m_pause.stop();
    m_beingRead.merge(std::exchange(m_changed, {}));
    std::set<ProjectId> current;
    for (const ProjectState &state : m_projects) {
        if (!m_beingRead.contains(state.project.id))
            current.insert(state.project.id);
    }
    const auto list = [current](Index &index) {
        return index.projects().and_then([&](const std::vector<Project> &projects) -> Result<Listing> {
            Listing listing;
            for (const Project &project : projects) {
                if (current.contains(project.id))
                    listing.emplace_back(project.id, std::nullopt);
                else if (Result<ProjectState> state = index.state(project.id))
                    listing.emplace_back(project.id, std::move(*state));
                else if (state.error().kind != Error::Kind::NotFound)
                    return failure(state.error());
            }
            return listing;
        });
    };
    m_reading.start(m_queries.ask(list), [this](Result<Listing> listing) { take(std::move(listing)); });

    whenReady(m_queries.ask([directory = directory()](Index &) { return directory.takeDamageNotice(); }), this,
              [this](const QString &notice) {
                  if (notice.isEmpty())
                      return;
                  emit storeSetAside(notice);
                  m_poller.syncAll();
                  refreshAll();
              });
}

void Monitor::take(Result<Listing> listing)
{
    m_loaded = true;
    m_storeError = listing ? std::nullopt : std::optional(listing.error());
    if (!m_changed.empty())
        m_pause.start();

    std::set<ProjectId> changed;
    if (listing) {
        m_beingRead.clear();
        std::map<ProjectId, ProjectState> before;
        for (ProjectState &state : std::exchange(m_projects, {}))
            before.emplace(state.project.id, std::move(state));
        std::vector<Project> projects;
        for (auto &[id, state] : *listing) {
            if (state)
                changed.insert(id);
            projects.push_back(m_projects.emplace_back(std::move(state ? *state : before.at(id))).project);
        }
        m_poller.setProjects(projects);
    }
    emit projectsChanged(changed);
    for (const ProjectId id : changed)
        m_queries.indexInBackground(id);
}

} // namespace runboard
