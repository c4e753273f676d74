#include "views/window/actions/runactionmenu.h"

#include "models/domain/base/request.h"
#include "models/topics/jobs/runtext.h"
#include "views/widgets/controls/controls.h"

namespace runboard {
namespace {

QString actionTitle(Action action)
{
    switch (action) {
    case Action::Rerun:
        return Tr::tr("Re-run all jobs");
    case Action::RerunFailed:
        return Tr::tr("Re-run failed jobs");
    case Action::RerunJob:
        return Tr::tr("Re-run the selected job");
    case Action::Cancel:
        break;
    }
    return Tr::tr("Cancel the run");
}

} // namespace

RunActionMenu::RunActionMenu(ServiceRequests &requests, QWidget *parent)
    : QMenu(parent)
    , m_requests(requests)
{
    for (const Action action : {Action::RerunFailed, Action::RerunJob, Action::Rerun, Action::Cancel})
        m_actions[action] = addAction(actionTitle(action), this, [this, action] { ask(action); });
    connect(this, &QMenu::aboutToShow, this, [this] { setRun(ScopePtr(m_scope), ExplainedRunPtr(m_run), m_job); });
}

void RunActionMenu::setRun(const ScopePtr &scope, const ExplainedRunPtr &run, const Execution *job)
{
    m_scope = scope;
    m_run = run;
    m_job = job;
    for (const auto &[action, entry] : m_actions) {
        const QString reason = obstacle(action);
        entry->setEnabled(reason.isEmpty());
        entry->setText(reason.isEmpty() ? actionTitle(action) + u'…'
                                        : Tr::tr("%1 – %2").arg(actionTitle(action), reason));
    }
}

QString RunActionMenu::obstacle(Action action) const
{
    if (!m_run)
        return Tr::tr("No run is open.");
    const Project &project = m_scope->project();
    if (const std::optional<Obstacle> found =
            obstacleTo(action, *m_run, project, m_requests.hasToken(project), m_scope->now))
        return obstacleText(*found, project);
    if (action != Action::RerunJob)
        return {};
    return m_job && !m_job->job.isReport && m_job->isIn(m_run->run.attempt)
        ? QString()
        : Tr::tr("Select a job of the latest attempt.");
}

void RunActionMenu::ask(Action action)
{
    const ProjectId project = m_scope->project().id;
    const bool isOneJob = action == Action::RerunJob;
    const Link target{m_run->run.id, isOneJob ? std::optional(m_job->listedAs) : std::nullopt};
    const QString subject =
        isOneJob ? dotted({m_run->label(), m_job->label()}) : dotted({m_run->label(), m_run->run.title});
    const Abilities &abilities = m_scope->project().abilities;
    const QString consequence = action == Action::Cancel ? Tr::tr("Its unfinished jobs are stopped.")
        : abilities.rerunsAnew ? Tr::tr("This starts a new run. %1").arg(abilities.rerunCaveat).trimmed()
                               : Tr::tr("This starts a new attempt, with any jobs that depend on these.");

    confirm(parentWidget(), Tr::tr("%1: %2?").arg(actionTitle(action), subject), consequence, actionTitle(action),
            [this, project, action, target, subject] {
                whenReady(m_requests.act(project, action, target), this, [this, action, subject](const Done &done) {
                    emit reported(done ? Tr::tr("%1: sent for %2.").arg(actionTitle(action), subject)
                                       : Tr::tr("%1 did not work: %2").arg(actionTitle(action), done.error().message));
                });
            });
}

} // namespace runboard
