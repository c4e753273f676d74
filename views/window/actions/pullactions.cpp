#include "views/window/actions/pullactions.h"

#include "models/topics/jobs/runtext.h"
#include "views/window/dialogs/addprojectform.h"

namespace runboard {

namespace {

void rerunFlakes(QWidget &parent, ServiceRequests &requests, const Scope &scope, const PullSummary &summary)
{
    const Project &project = scope.project();
    const std::vector<std::pair<Action, Link>> reruns = summary.flakyReruns(project.abilities);
    const QString title = Tr::tr("Re-run flaky only");
    for (const auto &[action, target] : reruns) {
        const RunListItem &run =
            *std::ranges::find(summary.runs, target.run, [](const RunListItem &each) { return each.run.id; });
        if (const auto obstacle = obstacleToRerun(action, run.run, project, requests.hasToken(project), scope.now))
            return warn(&parent, Tr::tr("%1 cannot be run again.").arg(run.run.label()),
                        obstacleText(*obstacle, project));
    }
    const bool leavesSome = std::ranges::count(reruns, Action::RerunJob, &std::pair<Action, Link>::first) > 0
        && summary.count(Blame::Flaky) > std::ssize(reruns);
    confirm(&parent,
            Tr::tr("Run the flaky jobs of %1 again?")
                .arg(summary.pull.isPush() ? summary.pull.branch : u'#' + QString::number(summary.pull.number)),
            sentences(
                {Tr::tr("New and inherited failures are left as they are."),
                 leavesSome
                     ? Tr::tr("The service re-runs one job of a run at a time, so repeat this when that job has ended.")
                     : QString()}),
            title, [&parent, &requests, id = project.id, reruns] {
                for (const auto &[action, target] : reruns) {
                    whenReady(requests.act(id, action, target), &parent, [&parent](const Done &done) {
                        if (!done)
                            warn(&parent, Tr::tr("The re-run did not work."), done.error().message);
                    });
                }
            });
}

std::optional<Address> newProjectBehind(const Accounts &accounts, const PullRequest &pull)
{
    for (const Check &check : pull.inspection.checks) {
        if (std::optional<Address> address = accounts.newProjectBehind(QUrl(check.url)))
            return address;
    }
    return std::nullopt;
}

void fetchMissingChecks(ActionBar &bar, ServiceRequests &requests)
{
    // Each head is asked for once, so that a failure is not met again and again.
    QObject::connect(
        &bar, &ActionBar::detailShown, &bar, [&bar, &requests, asked = QSet<QString>()](const Detail &detail) mutable {
            const auto *summary = std::get_if<PullSummary>(&detail.subject);
            if (!summary || summary->pull.isPush() || summary->pull.isInspected() || asked.contains(summary->pull.head))
                return;
            asked.insert(summary->pull.head);
            whenReady(
                requests.inspectPull(detail.scope->project().id, summary->pull.number), &bar, [&bar](const Done &done) {
                    if (!done)
                        emit bar.reported(Tr::tr("Its checks could not be fetched. %1").arg(done.error().message));
                });
        });
}

} // namespace

void offerPullActions(ActionBar &bar, ServiceRequests &requests, Accounts &accounts, ProjectEditor &editor)
{
    bar.offerFor<PullSummary>(
        [](const Scope &scope, const PullSummary &summary) {
            return summary.pull.isOpen() && !summary.flakyReruns(scope.project().abilities).empty()
                ? Tr::tr("Re-run flaky only…")
                : QString();
        },
        std::bind_front(rerunFlakes, std::ref(bar), std::ref(requests)));
    bar.offerFor<PullSummary>(
        [&accounts](const Scope &, const PullSummary &summary) {
            const std::optional<Address> address = newProjectBehind(accounts, summary.pull);
            return address ? Tr::tr("Add its %1 project…").arg(Accounts::serviceName(address->project.provider))
                           : QString();
        },
        [&](const Scope &, const PullSummary &summary) {
            auto *dialog = new AddProjectDialog(accounts, editor, Tr::tr("Add a project"), bar.window());
            dialog->form().setAddress(newProjectBehind(accounts, summary.pull).value_or(Address()).page.toString());
            QObject::connect(&dialog->form(), &AddProjectForm::added, &bar,
                             [&bar](const std::optional<Link> &, const QString &remark) { emit bar.reported(remark); });
            dialog->open();
        });
    fetchMissingChecks(bar, requests);
}

} // namespace runboard
