#include "views/window/shell/emptystate.h"

namespace runboard {

Placeholder::State whyEmpty(Session &session, const std::function<void()> &askForToken,
                            const std::function<void()> &showPulls)
{
    if (const std::optional<Error> &error = session.storeError())
        return {markOf(Outcome::Failed), Tr::tr("The store cannot be read"), error->message};
    const ScopePtr scope = session.scope();
    if (const std::optional<IndexProgress> &progress = session.queries().progress(); !scope && progress)
        return {markOf(Outcome::Running), progress->text(),
                Tr::tr("This is needed once after an update. The newest runs come first.")};
    if (!scope)
        return {markOf(Outcome::Running), Tr::tr("Loading…")};

    const Project &project = scope->project();
    if (!scope->filter.workflowIds.isEmpty() || !scope->filter.branch.isEmpty()) {
        return {markOf(Outcome::Skipped),
                Tr::tr("No runs match these filters"),
                {},
                Tr::tr("Clear the filters"),
                [&session, id = project.id] { session.select(session.selection().of(id)); }};
    }
    const SyncStatus status = session.requests().status(project.id);
    if (!status.report || (status.progress && !project.marks.syncedAt))
        return {markOf(Outcome::Running), Tr::tr("Fetching %1…").arg(project.name),
                Tr::tr("The newest runs come first.")};
    if (!status.report->problems.empty()) {
        const Error &problem = status.report->problems.front();
        const QString title = Tr::tr("The runs could not be fetched");
        if (problem.kind == Error::Kind::Unauthorized || problem.kind == Error::Kind::NotFound)
            return {markOf(Outcome::Failed), title, problem.message, Tr::tr("Enter a token"), askForToken};
        return {markOf(Outcome::Failed), title, problem.message, Tr::tr("Try again"),
                [&session, id = project.id] { session.requests().syncNow(id); }};
    }
    if (scope->codeHost.hasPulls && project.chosenWorkflows.isEmpty())
        return {markOf(Outcome::Skipped), Tr::tr("No workflow runs"),
                Tr::tr("What other services report is shown with each pull request."), Tr::tr("Show pull requests"),
                showPulls};
    return {markOf(Outcome::Queued), Tr::tr("No runs yet"),
            project.chosenWorkflows.isEmpty()
                ? Tr::tr("%1 has no workflow runs. They will appear here as they start.").arg(project.name)
                : Tr::tr("The chosen workflows have no runs. Choose others in the Project menu.")};
}

} // namespace runboard
