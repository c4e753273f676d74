#include "views/window/shell/sidebar.h"

#include "models/domain/text.h"
#include "views/drawing/painting.h"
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
    list->fitToRows(int(pageNames().size()));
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

Sidebar::Sidebar(Session &session)
    : Bar(Qt::RightEdge)
    , m_session(session)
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
    showPages({});

    connect(jump, &QPushButton::clicked, this, &Sidebar::jumpRequested);
    connect(about, &QPushButton::clicked, this, &Sidebar::aboutRequested);
    connect(m_back, &QPushButton::clicked, this, [this] { emit stepRequested(-1); });
    connect(m_forward, &QPushButton::clicked, this, [this] { emit stepRequested(1); });
    connect(notices, &QPushButton::clicked, this, &Sidebar::noticesRequested);
    connect(settings, &QPushButton::clicked, this, &Sidebar::settingsRequested);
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
                const auto page = PageKey(m_pageList->currentIndex().row());
                emit pageChosen(spansProjects(page) ? page : PageKey::Overview);
                Selection all = m_session.selection().of(m_session.selection().project);
                all.allProjects = true;
                m_session.select(all);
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
    Selection selection = m_session.selection().of(id);
    std::tie(selection.workflowId, selection.branch) = m_filters[id];
    m_session.select(selection);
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
    std::map<PageKey, qsizetype> counts{{PageKey::Annotations, groups.annotations},
                                        {PageKey::Errors, groups.errors},
                                        {PageKey::Deprecations, groups.openDeprecations},
                                        {PageKey::Pulls, scope ? scope->codeHost.openPulls : 0}};
    QList<std::pair<QString, qsizetype>> pages;
    for (qsizetype index = 0; index < pageNames().size(); ++index)
        pages.append({pageTitle(PageKey(index)), counts[PageKey(index)]});
    m_pages.setPages(pages);
}

} // namespace runboard
