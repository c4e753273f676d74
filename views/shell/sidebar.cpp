#include "views/shell/sidebar.h"

#include "models/domain/text.h"
#include "views/theme/painting.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"

namespace runboard {
namespace {

ItemTree *sidebarList(QAbstractItemModel *model, const QString &name)
{
    auto *list = new ItemTree(model, name, {0}, CellDelegate::Notes::AtRight);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setTextElideMode(Qt::ElideLeft);
    list->fitToRows(12);
    return list;
}

Label *sidebarHeading(const QString &text, Tone tone, double scale)
{
    Label *label = (new Label(text, tone))->strong(scale);
    label->setContentsMargins(cellPadding, 12, 0, 4);
    return label;
}

QPushButton *historyButton(const QString &arrow, const QString &name, const QString &keys)
{
    QPushButton *button = linkButton(arrow);
    button->setAccessibleName(name);
    button->setToolTip(Tr::tr("%1 (%2)").arg(name, keys));
    return button;
}

} // namespace

Sidebar::Sidebar(Workspace &workspace)
    : Bar(Qt::RightEdge)
    , m_workspace(workspace)
    , m_projectList(sidebarList(&m_projects, Tr::tr("Projects")))
    , m_pageList(sidebarList(&m_pages, Tr::tr("Pages")))
    , m_back(historyButton(u"←"_s, Tr::tr("Back"), Tr::tr("Alt+Left")))
    , m_forward(historyButton(u"→"_s, Tr::tr("Forward"), Tr::tr("Alt+Right")))
{
    auto *jump = new QPushButton(Tr::tr("Jump to…   Ctrl+K"));
    jump->setForegroundRole(QPalette::PlaceholderText);
    QPushButton *about = linkButton(Tr::tr("About"));
    Label *name = (new Label(Tr::tr("Runboard")))->strong(1.2);
    name->setContentsMargins(cellPadding, 10, 0, 8);
    QPushButton *add = linkButton(Tr::tr("+ Add project"));
    QPushButton *notices = linkButton(Tr::tr("Notifications"));
    QPushButton *settings = linkButton(Tr::tr("Settings"));
    setLayout(column(
        {
            row({name, stretch, m_back, m_forward}, 0),
            jump,
            sidebarHeading(Tr::tr("PROJECTS"), Tone::Quiet, 0.82),
            m_projectList,
            add,
            sidebarHeading(Tr::tr("VIEWS"), Tone::Quiet, 0.82),
            m_pageList,
            stretch,
            column({notices, row({settings, about, stretch}, 0)}, 0),
        },
        4));
    layout()->setContentsMargins(10, 4, 11, 10);
    // With a large font the pages need the room more.
    setFixedWidth(std::max(std::min(fontMetrics().height() * 13, 220), fontMetrics().height() * 10));
    m_projectList->setContextMenuPolicy(Qt::CustomContextMenu);
    m_pageList->setContextMenuPolicy(Qt::NoContextMenu);
    showPages();

    connect(jump, &QPushButton::clicked, this, &Sidebar::jumpRequested);
    connect(about, &QPushButton::clicked, this, &Sidebar::aboutRequested);
    connect(m_back, &QPushButton::clicked, this, [this] { emit stepRequested(-1); });
    connect(m_forward, &QPushButton::clicked, this, [this] { emit stepRequested(1); });
    connect(notices, &QPushButton::clicked, this, &Sidebar::noticesRequested);
    connect(settings, &QPushButton::clicked, this, &Sidebar::settingsRequested);
    connect(add, &QPushButton::clicked, this, &Sidebar::addRequested);
    connect(&workspace, &Workspace::projectsChanged, this, &Sidebar::showProjects);
    connect(&workspace, &Workspace::selectionChanged, this, &Sidebar::showProjects);
    connect(&workspace, &Workspace::selectionChanged, this, &Sidebar::noteFilters);
    connect(&workspace, &Workspace::boardChanged, this, &Sidebar::showPages);
    connect(m_projectList->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection &selected) {
                if (selected.isEmpty())
                    return;
                if (const std::optional<ProjectId> id = m_projects.projectAt(selected.first().topLeft()))
                    return chooseProject(*id);
                emit pageChosen(PageKey::Overview);
                Selection all = m_workspace.selection().of(m_workspace.selection().project);
                all.allProjects = true;
                m_workspace.select(all);
            });
    connect(m_projectList, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { emit projectMenuRequested(m_projectList->viewport()->mapToGlobal(position)); });
    const auto choose = [this](const QModelIndex &index) { emit pageChosen(PageKey(index.row())); };
    connect(m_pageList, &ItemTree::clicked, this, choose);
}

void Sidebar::setPage(PageKey page)
{
    m_pageList->setCurrentIndex(m_pages.index(int(page), 0));
}

void Sidebar::setHistory(bool canGoBack, bool canGoForward)
{
    m_back->setEnabled(canGoBack);
    m_forward->setEnabled(canGoForward);
}

void Sidebar::chooseProject(ProjectId id)
{
    Selection selection = m_workspace.selection().of(id);
    std::tie(selection.workflowId, selection.branch) = m_filters[id];
    m_workspace.select(selection);
}

void Sidebar::noteFilters()
{
    if (const Selection &selection = m_workspace.selection(); selection.project && !selection.allProjects)
        m_filters[*selection.project] = {selection.workflowId, selection.branch};
}

void Sidebar::showProjects()
{
    const QSignalBlocker notTheUser(m_projectList->selectionModel());
    m_projects.setProjects(m_workspace.projects(), m_workspace.now());
    if (const ProjectState *current = m_workspace.currentProject())
        m_projectList->setCurrentIndex(m_workspace.selection().allProjects ? m_projects.index(0, 0)
                                                                           : m_projects.indexOf(current->project.id));
    m_projectList->viewport()->update();
}

void Sidebar::showPages()
{
    std::map<PageKey, qsizetype> counts;
    if (const BoardPtr &board = m_workspace.board();
        board && !board->isFirstLook && !m_workspace.selection().allProjects)
        counts = {
            {PageKey::Annotations, std::ssize(board->annotations)},
            {PageKey::Deprecations, std::ssize(board->deprecations)},
            {PageKey::Pulls, std::ranges::count_if(board->forge.pulls, &PullRequest::isOpen, &PullSummary::pull)}};
    QList<std::pair<QString, qsizetype>> pages;
    for (qsizetype index = 0; index < pageNames().size(); ++index)
        pages.append({pageTitle(PageKey(index)), counts[PageKey(index)]});
    m_pages.setPages(pages);
}

} // namespace runboard
