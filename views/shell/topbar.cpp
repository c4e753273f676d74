#include "views/shell/topbar.h"

#include "models/domain/text.h"
#include "views/widgets/layouts.h"

namespace runboard {

TopBar::TopBar(Workspace &workspace, QMenu *projectMenu)
    : Bar(Qt::BottomEdge)
    , m_workspace(workspace)
    , m_workflow(new Chooser(Tr::tr("Workflow"), Tr::tr("Workflow")))
    , m_branch(new Chooser(Tr::tr("Branch"), Tr::tr("Branch")))
    , m_period(new Chooser(Tr::tr("Period")))
    , m_project(new QPushButton(Tr::tr("Project")))
    , m_export(new QPushButton(Tr::tr("Export")))
{
    m_project->setMenu(projectMenu);
    m_title->setContentsMargins(0, 0, 8, 0);
    m_filters = boxed(row({m_workflow, m_branch, m_period}));
    m_toolRow = row({});
    setLayout(row({m_title, m_back, m_filters, m_toolRow, stretch, m_badge, m_export, m_project}));
    layout()->setContentsMargins(20, 10, 20, 11);
    showChoices();

    connect(m_back, &QPushButton::clicked, this, &TopBar::backRequested);
    connect(&workspace, &Workspace::boardChanged, this, &TopBar::showChoices);
    connect(&workspace, &Workspace::selectionChanged, this, &TopBar::showChoices);
    for (const Chooser *chooser : {m_workflow, m_branch, m_period})
        connect(chooser, &Chooser::activated, this, &TopBar::apply);
}

void TopBar::addTools(QWidget *tools)
{
    tools->hide();
    m_toolRow->addWidget(tools);
}

void TopBar::showPage(const QString &title, QWidget *tools)
{
    m_title->setText(title);
    m_back->hide();
    m_filters->show();
    if (m_tools && m_tools != tools)
        m_tools->hide();
    m_tools = tools;
    if (m_tools)
        m_tools->show();
}

void TopBar::showRun(const QString &backTo)
{
    showPage(Tr::tr("Run"), nullptr);
    m_filters->hide();
    m_back->setText(Tr::tr("‹ Back to %1").arg(backTo));
    m_back->show();
}

void TopBar::showChoices()
{
    const Selection &selection = m_workspace.selection();
    QList<Chooser::Choice> workflows{{Tr::tr("all"), QString()}};
    QList<Chooser::Choice> branches = workflows;
    if (const BoardPtr &board = m_workspace.board()) {
        for (const Workflow &workflow : board->workflows) {
            if (board->project().follows(workflow.id))
                workflows.append({workflow.name, workflow.id});
        }
        for (const QString &branch : board->branches)
            branches.append({branch, branch});
        if (!selection.branch.isEmpty() && !board->branches.contains(selection.branch))
            branches.append({selection.branch, selection.branch});
    }
    m_workflow->setChoices(workflows, selection.workflowId);
    m_branch->setChoices(branches, selection.branch);

    QList<Chooser::Choice> periods{{Tr::tr("Last 24 hours"), 1}};
    for (const int days : {7, 28, 90})
        periods.append({Tr::tr("Last %n day(s)", nullptr, days), days});
    periods.append({Tr::tr("All history"), 0});
    m_period->setChoices(periods, int(selection.period.value_or(Days(0)).count()));

    for (QWidget *ofOneProject : std::initializer_list<QWidget *>{m_workflow, m_branch, m_project})
        ofOneProject->setVisible(!selection.allProjects);

    const ProjectState *state = selection.allProjects ? nullptr : m_workspace.currentProject();
    const Service *service = state ? findService(state->project.provider) : nullptr;
    const bool isSample = service && service->isSample();
    m_badge->setBadge({Glyph::None, isSample ? Tone::Warning : Tone::Quiet},
                      isSample ? Tr::tr("Sample") : Tr::tr("Archived"));
    m_badge->setVisible(isSample || (state && state->project.archived));
}

void TopBar::apply()
{
    const int days = m_period->currentData().toInt();
    m_workspace.select({m_workspace.selection().project, m_workflow->currentData().toString(),
                        m_branch->currentData().toString(), days > 0 ? std::optional(Days(days)) : std::nullopt,
                        m_workspace.selection().allProjects});
}

} // namespace runboard
