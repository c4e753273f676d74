#include "views/window/shell/projectmenu.h"

#include "views/widgets/controls/controls.h"
#include "views/window/dialogs/checklistdialog.h"
#include "views/window/dialogs/coveragesourcesdialog.h"
#include <QAction>
#include <QActionGroup>
#include <QInputDialog>
#include <QKeySequence>
#include <QRegularExpression>

namespace runboard {

ProjectMenu::ProjectMenu(Session &session, QWidget *window)
    : QMenu(window)
    , m_session(session)
{
    const auto project = [this] { return m_session.currentProject()->project; };
    addAction(Tr::tr("Sync now"), QKeySequence(Qt::Key_F5), this,
              [this, project] { m_session.requests().syncNow(project().id); });
    QAction *browser =
        addAction(Tr::tr("Open in browser"), this, [project] { openInBrowser(project().url.toString()); });
    addSeparator();
    addAction(Tr::tr("Choose workflows…"), this, &ProjectMenu::chooseWorkflows);
    addAction(Tr::tr("Watched branches…"), this, &ProjectMenu::chooseBranches);
    addAction(Tr::tr("Coverage sources…"), this, &ProjectMenu::chooseCoverageSources);
    addDownloadsMenu();
    QAction *token = addAction(Tr::tr("Token…"), this, &ProjectMenu::tokenRequested);
    addSeparator();
    addAction(Tr::tr("Remove…"), this, &ProjectMenu::remove);

    const auto update = [this, project, browser, token] {
        const bool isReady = !m_session.selection().allProjects && m_session.currentProject() && m_session.scope();
        for (QAction *action : actions())
            action->setEnabled(isReady);
        for (QAction *action : {browser, token})
            action->setEnabled(isReady && isWebAddress(project().url.toString()));
    };
    update();
    connect(&session, &Session::scopeChanged, this, update);
    connect(&session, &Session::projectsChanged, this, update);
}

void ProjectMenu::addDownloadsMenu()
{
    QMenu *menu = addMenu(Tr::tr("Download logs and artifacts"));
    auto *group = new QActionGroup(menu);
    // In the order of the enum.
    for (const QString &text : {Tr::tr("Of all runs"), Tr::tr("Of watched branches"), Tr::tr("Only when opened")}) {
        const auto choice = Downloads(group->actions().size());
        group
            ->addAction(menu->addAction(text, this,
                                        [this, choice] {
                                            const ProjectId id = m_session.currentProject()->project.id;
                                            m_session.editor().editPreferences(id, [choice](Preferences &preferences) {
                                                preferences.downloads = choice;
                                            });
                                        }))
            ->setCheckable(true);
    }
    connect(menu, &QMenu::aboutToShow, this, [this, group] {
        group->actions().at(int(m_session.currentProject()->project.preferences.downloads))->setChecked(true);
    });
}

void ProjectMenu::chooseWorkflows()
{
    const ScopePtr scope = m_session.scope();
    const Project &project = scope->project();
    std::vector<ChecklistDialog::Entry> entries;
    entries.reserve(scope->state.workflows.size());
    for (const Workflow &workflow : scope->state.workflows)
        entries.push_back({workflow.id,
                           workflow.active ? workflow.name : Tr::tr("%1 (disabled or deleted)").arg(workflow.name),
                           workflow.path, project.follows(workflow.id)});
    auto *dialog = new ChecklistDialog(
        Tr::tr("Workflows of %1").arg(project.name),
        Tr::tr("Only these are shown and have their jobs fetched. What is stored of the others stays."), entries,
        parentWidget());
    connect(dialog, &QDialog::accepted, this, [this, dialog, id = project.id, all = std::ssize(entries)] {
        // With all ticked, workflows that are added later are followed too.
        const QStringList ticked = dialog->tickedIds();
        m_session.editor().chooseWorkflows(id, ticked.size() == all ? QStringList() : ticked);
    });
    dialog->open();
}

void ProjectMenu::chooseBranches()
{
    const Project project = m_session.currentProject()->project;
    auto *dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Watched branches"));
    dialog->setLabelText(
        Tr::tr("Branches, tags or patterns (release/*) to watch beside the default branch, with spaces between them:"));
    dialog->setTextValue(project.preferences.watchedBranches.join(u' '));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, project](const QString &text) {
        QStringList branches = text.split(QRegularExpression(uR"(,?(\s+|$))"_s), Qt::SkipEmptyParts);
        branches.removeDuplicates();
        branches.removeAll(project.defaultBranch);
        m_session.editor().editPreferences(
            project.id, [branches](Preferences &preferences) { preferences.watchedBranches = branches; });
    });
    dialog->open();
}

void ProjectMenu::chooseCoverageSources()
{
    (new CoverageSourcesDialog(m_session.accounts(), m_session.editor(), m_session.currentProject()->project,
                               parentWidget()))
        ->open();
}

void ProjectMenu::remove()
{
    const ProjectState &state = *m_session.currentProject();
    confirm(parentWidget(), Tr::tr("Remove %1?").arg(state.project.name),
            Tr::tr("Its %Ln stored runs will be deleted. What the server no longer has cannot be fetched again.",
                   nullptr, int(state.storedRuns)),
            Tr::tr("Remove"), [this, id = state.project.id] { m_session.editor().remove(id); });
}

} // namespace runboard
