#include "views/window/shell/sidebar.h"

#include "models/analysis/overview/attention.h"
#include "models/topics/changes/ownchanges.h"
#include "models/topics/projects/projecttable.h"
#include "models/topics/topics.h"
#include "views/drawing/painting.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/controls/layouts.h"
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QSignalBlocker>
#include <QTimer>

namespace runboard {
namespace {

TableView *sidebarList(const QString &name, int mostRows)
{
    auto *list = new TableView(name, CellDelegate::Notes::AtRight);
    list->setHeaderHidden(true);
    list->setTextElideMode(Qt::ElideLeft);
    list->fitToRows(mostRows);
    return list;
}

Result<int> problemCount(Index &index, const Selection &selection, Time now)
{
    return index.scope(*selection.project, selection.filter(now), now)
        .and_then([&](const ScopePtr &scope) { return index.findings(scope); })
        .map([](const std::vector<Finding> &findings) { return countNeedingAttention(findings); });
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
    , m_projectList(sidebarList(Tr::tr("Projects"), 12))
    , m_pageList(sidebarList(Tr::tr("Pages"), INT_MAX))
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
    connect(&session, &Session::projectChanged, this, [this](ProjectId id) { m_countedFor.erase(id); });
    // Queued, so that the page's own query goes first.
    for (const auto signal : {&Session::scopeChanged, &Session::projectsChanged})
        connect(&session, signal, this, &Sidebar::countNext, Qt::QueuedConnection);
    connect(m_projectList->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection &selected) {
                if (selected.isEmpty())
                    return;
                if (const std::optional<ProjectId> id = m_projectList->rowAt(selected.first().topLeft()).place.project)
                    return chooseProject(*id);
                chooseAllProjects();
            });
    connect(m_projectList, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { emit projectMenuRequested(m_projectList->viewport()->mapToGlobal(position)); });
    connect(m_pageList, &TableView::placeRequested, this, [this](const Place &place) { emit pageChosen(*place.tab); });
    showPages();
}

QSize Sidebar::sizeHint() const
{
    // With a large font the pages need the room more.
    const int line = fontMetrics().height();
    return {std::max(std::min(line * 13, 220), line * 10), Bar::sizeHint().height()};
}

void Sidebar::setTab(Tab tab)
{
    m_pageList->setCurrentKey(topicOf(tab).page);
}

void Sidebar::setHistory(bool canGoBack, bool canGoForward)
{
    m_back->setEnabled(canGoBack);
    m_forward->setEnabled(canGoForward);
}

Selection Sidebar::selectionOf(ProjectId id)
{
    Selection selection = m_session.selection().of(id);
    if (!m_session.selection().allProjects)
        std::tie(selection.workflowId, selection.branch) = m_filters[id];
    return selection;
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
    Table table = projectTable(m_session.projects(), m_session.now(), m_counts);
    if (table.rows.size() > 1) {
        table.add(u"all"_s, {{Tr::tr("All projects")}});
        std::ranges::rotate(table.rows, table.rows.end() - 1);
    }
    m_projectList->setTable(std::move(table));
    if (const ProjectState *current = m_session.currentProject())
        m_projectList->setCurrentKey(m_session.selection().allProjects ? u"all"_s
                                                                       : QString::number(qint64(current->project.id)));
    m_projectList->viewport()->update();
    showPages();
}

void Sidebar::showPages()
{
    const Selection &selection = m_session.selection();
    int problems = 0;
    for (const ProjectState &state : m_session.projects()) {
        if (const ProjectId id = state.project.id;
            m_counts.contains(id) && (selection.allProjects || selection.project == id))
            problems += m_counts.at(id);
    }
    Table table{{{Tr::tr("Page"), Fit::Wide}}};
    table.addHeading(Tr::tr("Pages"));
    for (int number = 1; const Tab tab : firstTabs()) {
        const QString &title = topicOf(tab).page;
        const int count = std::map<Tab, int>{{Tab::Problems, problems}, {Tab::MyPulls, m_ownCount}}[tab];
        table.add(title,
                  {{.text = title,
                    .note = count > 0 ? numberText(count) : QString(),
                    .toolTip = Tr::tr("%1 (Ctrl+%2)").arg(title).arg(number++)}},
                  {.tab = tab});
    }
    m_pageList->setTable(std::move(table));
}

void Sidebar::showEvent(QShowEvent *event)
{
    Bar::showEvent(event);
    QTimer::singleShot(0, this, &Sidebar::countNext);
}

void Sidebar::countOwnChanges()
{
    if (!std::exchange(m_isOwnCountDue, false) || m_session.projects().empty())
        return;
    m_counting.start(
        m_session.queries().ask(ownChanges, m_session.now()), [this](const Result<std::vector<OwnChange>> &changes) {
            m_ownCount = changes ? int(std::ranges::count(*changes, OwnGroup::NeedsYou, &OwnChange::group)) : 0;
            emit ownChangesCounted(changes && !changes->empty());
            showProjects();
            countNext();
        });
}

void Sidebar::countNext()
{
    if (!isVisible() || m_counting.isUnderway() || m_session.isSelecting())
        return;
    std::vector<Selection> stale;
    for (const ProjectState &state : m_session.projects()) {
        if (const Selection wanted = selectionOf(state.project.id); m_countedFor[state.project.id] != wanted)
            stale.insert(wanted.project == m_session.selection().project ? stale.begin() : stale.end(), wanted);
    }
    if (stale.empty())
        return countOwnChanges();
    m_isOwnCountDue = true;
    // One at a time, so that no page waits for all of them.
    const ProjectId id = *stale.front().project;
    m_countedFor[id] = stale.front();
    m_counting.start(m_session.queries().ask(problemCount, stale.front(), m_session.now()),
                     [this, id](const Result<int> &count) {
                         m_counts[id] = count.value_or(0);
                         showProjects();
                         countNext();
                     });
}

} // namespace runboard
