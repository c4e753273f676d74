#include "views/window/shell/sidebar.h"

#include "models/domain/base/text.h"
#include "views/drawing/painting.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {
namespace {

ItemTree *sidebarList(QAbstractItemModel *model, const QString &name, int mostRows)
{
    auto *list = new ItemTree(model, name, {0}, CellDelegate::Notes::AtRight);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setTextElideMode(Qt::ElideLeft);
    list->fitToRows(mostRows);
    return list;
}

QPushButton *historyButton(const QString &arrow, const QString &name, const QString &keys)
{
    QPushButton *button = linkButton(arrow);
    button->setAccessibleName(name);
    button->setToolTip(Tr::tr("%1 (%2)").arg(name, keys));
    return button;
}

} // namespace

Sidebar::Sidebar(Session &session)
    : Bar(Qt::RightEdge)
    , m_session(session)
    , m_projectList(sidebarList(&m_projects, Tr::tr("Projects"), 12))
    , m_pageList(sidebarList(&m_pages, Tr::tr("Pages"), INT_MAX))
    , m_back(historyButton(u"←"_s, Tr::tr("Back"), Tr::tr("Alt+Left")))
    , m_forward(historyButton(u"→"_s, Tr::tr("Forward"), Tr::tr("Alt+Right")))
{
    auto *jump = new QPushButton(Tr::tr("Jump to…   Ctrl+K"));
    jump->setForegroundRole(QPalette::PlaceholderText);

    Label *name = (new Label(Tr::tr("Runboard")))->strong(1.2);
    name->setContentsMargins(cellPadding, 8, 0, 4);
    Label *projects = (new Label(Tr::tr("PROJECTS"), Tone::Quiet))->strong(0.82);
    projects->setContentsMargins(cellPadding, 0, 0, 0);
    QPushButton *add = linkButton(Tr::tr("+ Add"));
    add->setAccessibleName(Tr::tr("Add a project"));
    setLayout(column({row({name, stretch, m_back, m_forward}, 0), jump, row({projects, stretch, add}),
                      column({{m_projectList, 1}, {m_pageList, 4}}, 0), stretch},
                     6));
    layout()->setContentsMargins(10, 4, 11, 10);

    m_projectList->setContextMenuPolicy(Qt::CustomContextMenu);
    m_pageList->setContextMenuPolicy(Qt::NoContextMenu);
    connect(jump, &QPushButton::clicked, this, &Sidebar::jumpRequested);

    connect(m_back, &QPushButton::clicked, this, [this] { emit stepRequested(-1); });
    connect(m_forward, &QPushButton::clicked, this, [this] { emit stepRequested(1); });

    connect(add, &QPushButton::clicked, this, &Sidebar::addRequested);
    connect(&session, &Session::projectsChanged, this, &Sidebar::showProjects);
    connect(&session, &Session::selectionChanged, this, &Sidebar::showProjects);
    connect(&session, &Session::selectionChanged, this, &Sidebar::noteFilters);
    connect(&session, &Session::selectionChanged, this, [this] { m_counting.cancel(); });
    // Queued, so that the page's own query goes first.
    connect(&session, &Session::scopeChanged, this, &Sidebar::countGroups, Qt::QueuedConnection);
    connect(m_projectList->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection &selected) {
                if (selected.isEmpty())
                    return;
                if (const std::optional<ProjectId> id = m_projects.projectAt(selected.first().topLeft()))
                    return chooseProject(*id);
                chooseAllProjects();
            });
    connect(m_projectList, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { emit projectMenuRequested(m_projectList->viewport()->mapToGlobal(position)); });
    connect(m_pageList, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (const std::optional<PageKey> page = PageListModel::pageAt(index))
            emit pageChosen(*page);
    });
}

QSize Sidebar::sizeHint() const
{
    // With a large font the pages need the room more.
    const int line = fontMetrics().height();
    return {std::max(std::min(line * 13, 220), line * 10), Bar::sizeHint().height()};
}

void Sidebar::setPage(PageKey page)
{
    m_pageList->setCurrentIndex(m_pages.indexOf(page));
}

void Sidebar::setHistory(bool canGoBack, bool canGoForward)
{
    m_back->setEnabled(canGoBack);
    m_forward->setEnabled(canGoForward);
}

void Sidebar::chooseProject(ProjectId id)
{
    Selection selection = m_session.selection().of(id);
    std::tie(selection.workflowId, selection.branch) = m_filters[id];
    m_session.select(selection);
}

void Sidebar::chooseAllProjects()
{
    Selection all = m_session.selection().of(m_session.selection().project);
    all.allProjects = true;
    m_session.select(all);
}

void Sidebar::noteFilters()
{
    if (const Selection &selection = m_session.selection(); selection.project && !selection.allProjects)
        m_filters[*selection.project] = {selection.workflowId, selection.branch};
}

void Sidebar::showProjects()
{
    const QSignalBlocker notTheUser(m_projectList->selectionModel());
    m_projects.setProjects(m_session.projects(), m_session.now());
    if (const ProjectState *current = m_session.currentProject())
        m_projectList->setCurrentIndex(m_session.selection().allProjects ? m_projects.index(0, 0)
                                                                         : m_projects.indexOf(current->project.id));
    m_projectList->viewport()->update();
}

void Sidebar::countGroups()
{
    const ScopePtr scope = m_session.selection().allProjects ? nullptr : m_session.scope();
    if (!scope)
        return showPages({});
    m_counting.start(m_session.queries().ask(&Index::groupCounts, scope),
                     [this](const Result<GroupCounts> &groups) { showPages(groups.value_or(GroupCounts())); });
}

void Sidebar::showPages(const GroupCounts &groups)
{
    const ScopePtr scope = m_session.selection().allProjects ? nullptr : m_session.scope();
    m_pages.setCounts({{PageKey::Annotations, groups.annotations},
                       {PageKey::Errors, groups.errors},
                       {PageKey::Deprecations, groups.openDeprecations},
                       {PageKey::Pulls, scope ? scope->codeHost.openPulls : 0}});
}

} // namespace runboard
