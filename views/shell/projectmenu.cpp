#include "views/shell/projectmenu.h"

#include "models/domain/text.h"
#include "views/dialogs/confirmation.h"
#include "views/dialogs/coveragesourcesdialog.h"
#include "views/dialogs/workflowsdialog.h"
#include "views/widgets/controls.h"

#include <QInputDialog>
#include <QRegularExpression>

namespace runboard {

ProjectMenu::ProjectMenu(Workspace &workspace, QWidget *window)
    : QMenu(window)
    , m_workspace(workspace)
{
    const auto project = [this] { return m_workspace.currentProject()->project; };
    QAction *sync = addAction(Tr::tr("Sync now"), QKeySequence(Qt::Key_F5), this,
                              [this, project] { m_workspace.sync().syncNow(project().id); });
    QAction *browser =
        addAction(Tr::tr("Open in browser"), this, [project] { openInBrowser(project().url.toString()); });
    addSeparator();
    addAction(Tr::tr("Choose workflows…"), this, &ProjectMenu::chooseWorkflows);
    addAction(Tr::tr("Watched branches…"), this, &ProjectMenu::chooseBranches);
    addAction(Tr::tr("Coverage sources…"), this, &ProjectMenu::chooseCoverageSources);
    QAction *token = addAction(Tr::tr("Token…"), this, &ProjectMenu::tokenRequested);
    addSeparator();
    addAction(Tr::tr("Remove…"), this, &ProjectMenu::remove);
    window->addAction(sync);

    const auto update = [this, project, browser, token] {
        const bool isReady =
            !m_workspace.selection().allProjects && m_workspace.currentProject() && m_workspace.board();
        for (QAction *action : actions())
            action->setEnabled(isReady);
        for (QAction *action : {browser, token})
            action->setEnabled(isReady && isWebAddress(project().url.toString()));
    };
    update();
    connect(&workspace, &Workspace::boardChanged, this, update);
}

void ProjectMenu::chooseWorkflows()
{
    const BoardPtr board = m_workspace.board();
    auto *dialog = new WorkflowsDialog(board->project(), board->workflows, parentWidget());
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, id = board->project().id] { m_workspace.chooseWorkflows(id, dialog->chosenIds()); });
    dialog->open();
}

void ProjectMenu::chooseBranches()
{
    const Project project = m_workspace.currentProject()->project;
    auto *dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Watched branches"));
    dialog->setLabelText(Tr::tr("Branches to watch beside the default one, with spaces between them:"));
    dialog->setTextValue(project.preferences.watchedBranches.join(u' '));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, project](const QString &text) {
        QStringList branches = text.split(QRegularExpression(uR"(,?(\s+|$))"_s), Qt::SkipEmptyParts);
        branches.removeDuplicates();
        branches.removeAll(project.defaultBranch);
        m_workspace.editPreferences(project.id,
                                    [branches](Preferences &preferences) { preferences.watchedBranches = branches; });
    });
    dialog->open();
}

void ProjectMenu::chooseCoverageSources()
{
    (new CoverageSourcesDialog(m_workspace, m_workspace.currentProject()->project, parentWidget()))->open();
}

void ProjectMenu::remove()
{
    const ProjectState &state = *m_workspace.currentProject();
    confirm(parentWidget(), Tr::tr("Remove %1?").arg(state.project.name),
            Tr::tr("Its %Ln stored run(s) will be deleted. What the server no longer has cannot be fetched again.",
                   nullptr, int(state.storedRuns)),
            Tr::tr("Remove"), [this, id = state.project.id] { m_workspace.removeProject(id); });
}

} // namespace runboard
