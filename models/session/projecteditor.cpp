#include "models/session/projecteditor.h"

#include "models/monitor/monitor.h"

namespace runboard {

void ProjectEditor::add(const Project &located, const Token &token, QObject *context,
                        const std::function<void(const Result<Project> &)> &done)
{
    ++m_additions;
    whenReady(m_monitor.poller().add(located, token), this,
              [this, done, alive = QPointer(context)](const Result<Project> &project) {
                  --m_additions;
                  if (project) {
                      // One that was there already may have a new token to use.
                      m_monitor.poller().syncNow(project->id);
                      m_monitor.refresh(project->id);
                      emit added(project->id);
                  }
                  if (alive)
                      done(project);
              });
}

void ProjectEditor::remove(ProjectId id)
{
    change(id, [id](Index &index) { return index.remove(id); });
}

void ProjectEditor::chooseWorkflows(ProjectId id, const QStringList &workflowIds)
{
    const auto write = [=](Index &index) { return index.chooseWorkflows(id, workflowIds); };
    change(id, write, [this, id] {
        m_monitor.poller().syncNow(id);
        emit workflowsChosen();
    });
}

void ProjectEditor::editPreferences(ProjectId id, const std::function<void(Preferences &)> &edit)
{
    change(id, [id, edit](Index &index) { return index.editPreferences(id, edit); });
}

void ProjectEditor::setCoverageSettings(ProjectId id, const CoverageSettings &settings)
{
    const auto write = [=](Index &index) {
        return index.editPreferences(id, [&](Preferences &preferences) { preferences.coverage = settings; });
    };
    change(id, write, [this, id] {
        // Once the poller has the new settings, which say where the coverage token goes.
        connect(
            &m_monitor, &Monitor::projectsChanged, this, [this, id] { m_monitor.poller().syncNow(id); },
            Qt::SingleShotConnection);
    });
}

void ProjectEditor::change(ProjectId id, const std::function<Done(Index &)> &write, const std::function<void()> &then)
{
    whenReady(m_monitor.queries().ask(write), this, [this, id, then](const Done &done) {
        if (!done) {
            emit failed(done.error());
            return;
        }
        m_monitor.refresh(id);
        then();
    });
}

} // namespace runboard
