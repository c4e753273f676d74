#include "views/window/pages/overviewpage.h"

#include "models/analysis/findings/findings.h"
#include "models/domain/base/text.h"
#include "models/wording/scopetext.h"
#include "models/wording/statetext.h"
#include "views/drawing/painting.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/workflowstrips.h"

#include <QScrollArea>

namespace runboard {
namespace {

constexpr qsizetype mostFindingsRemembered = 1000;
constexpr size_t workflowsUnfolded = 4;

} // namespace

OverviewPage::OverviewPage(Queries &queries, ProjectEditor &editor)
    : Page(queries)
    , m_editor(editor)
    , m_handOn(new HandOnMenu(queries, editor, this))
    , m_passRate(new FigureCard(Tr::tr("Pass rate"), Tone::Good))
    , m_runTime(new FigureCard(Tr::tr("Run time"), Tone::Accent))
    , m_timeLost(new FigureCard(Tr::tr("Runner time lost"), Tone::Warning))
    , m_queueTime(new FigureCard(Tr::tr("Queue time, median"), Tone::Accent))
    , m_coverage(new FigureCard(Tr::tr("Coverage"), Tone::Good))
{
    auto *strips = new WorkflowStrips(&m_stripModel);
    strips->showAllRows();
    auto *scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    m_ofRuns = {
        boxed(row({{m_passRate, 1}, {m_runTime, 1}, {m_timeLost, 1}, {m_queueTime, 1}, {m_coverage, 1}}, cardGap)),
        new Card(column({strips, m_workflowFold, m_missedRuns}, 2))};
    m_ofRuns.append(m_banner);
    m_banner->setContent(row({m_state}));
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    m_coverage->hide();
    scroller->setWidget(
        boxed(column({m_banner, buildFindings(), m_ofRuns[1], m_ofRuns[0], m_codeHostCards, stretch}, cardGap)));
    setLayout(column({scroller}));

    connect(m_findingFolds, &FoldBar::toggled, this, &OverviewPage::showFindings);
    connect(m_workflowFold, &FoldBar::toggled, this, &OverviewPage::showWorkflows);
    connect(strips, &WorkflowStrips::runActivated, this, &OverviewPage::runOpened);
    connect(m_codeHostCards, &CodeHostCards::pullRequested, this, &OverviewPage::pullRequested);
}

QWidget *OverviewPage::buildFindings()
{
    m_findings =
        new ItemTree(&m_findingModel, Tr::tr("Findings"), {FindingModel::TextColumn}, CellDelegate::Notes::BelowText);
    m_findings->setHeaderHidden(true);
    m_findings->setRootIsDecorated(false);
    m_findings->showAllRows();
    m_showMuted = linkButton({});
    m_showMuted->setCheckable(true);
    m_allClear = boxed(row({m_clearBadge, {m_clearText, 1}}, 2 * cellPadding));
    m_allClear->setContentsMargins(cellPadding, cellPadding, 0, cellPadding);

    connect(m_showMuted, &QPushButton::clicked, this, &OverviewPage::showFindings);
    connect(m_findings, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (index.column() == FindingModel::MuteColumn) {
            toggleMute(index);
        } else if (index.column() == FindingModel::HandOnColumn) {
            chooseFinding(index);
            m_handOn->popup(m_findings->viewport()->mapToGlobal(m_findings->visualRect(index).bottomLeft()));
        } else if (index.isValid()) {
            const FindingModel::Item item = m_findingModel.itemAt(index);
            emit findingOpened(item.project, item.finding);
        }
    });
    m_handOn->offerIn(*m_findings);
    connect(m_handOn, &HandOnMenu::reported, this, &Page::reported);
    connect(m_findings->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &OverviewPage::chooseFinding);
    m_findings->setClickText(Tr::tr("Show the evidence"));
    m_findings->addRowAction(Tr::tr("Mute or unmute"), [this] { toggleMute(m_findings->currentIndex()); })
        ->setShortcut(Qt::Key_M);
    return new Card(column({row({(new Label(Tr::tr("Needs attention")))->strong(), {m_news, 1}, m_showMuted}),
                            m_allClear, m_findings, m_findingFolds},
                           4));
}

void OverviewPage::reload()
{
    load([this](Overview overview) { showOverview(std::move(overview)); }, &Index::overview, scopes());
}

void OverviewPage::showOverview(Overview overview)
{
    const HeadlineFigures figures = headlineFigures(overview);
    m_passRate->setFigure(figures.passRate);
    m_runTime->setFigure(figures.runTime);
    m_timeLost->setFigure(figures.timeLost);
    m_queueTime->setFigure(figures.queueTime);
    m_coverage->setFigure(figures.coverage.value_or(Figure()));
    m_queueTime->setVisible(!figures.coverage);
    m_coverage->setVisible(figures.coverage.has_value());
    m_missedRuns->setSummary(missedRunsText(overview));
    m_state->setSummary(branchSummary(overview));
    Outcome worst = Outcome::Passed;
    for (const ProjectFindings &project : overview.projects)
        worst = std::min(worst, project.scope->judged().health(project.scope->now).outcome());
    m_banner->setEdge(markOf(worst).tone);
    m_workflows = overview.workflows;
    showWorkflows();
    for (QWidget *widget : std::as_const(m_ofRuns))
        widget->setVisible(scopes().size() > 1 || scope()->runCount() > 0);
    m_codeHostCards->showOverview(overview, scope()->now);

    m_projects = std::move(overview.projects);
    // What arrives while the window is in the tray has not been seen.
    for (const ProjectFindings &project : isVisible() ? std::span(m_projects) : std::span<ProjectFindings>())
        noteAsSeen(project);
    showFindings();
}

void OverviewPage::showEvent(QShowEvent *event)
{
    Page::showEvent(event);
    for (const ProjectFindings &project : isLoading() ? std::span<ProjectFindings>() : std::span(m_projects))
        noteAsSeen(project);
}

void OverviewPage::hideEvent(QHideEvent *event)
{
    Page::hideEvent(event);
    m_before.clear();
}

void OverviewPage::resizeEvent(QResizeEvent *event)
{
    Page::resizeEvent(event);
    // The words matter most, and a click anywhere in a row opens it.
    for (const int column : {FindingModel::RecentColumn, FindingModel::OpenColumn})
        m_findings->setColumnHidden(column, width() < fontMetrics().averageCharWidth() * 140);
}

void OverviewPage::noteAsSeen(const ProjectFindings &project)
{
    const Preferences &stored = project.scope->project().preferences;
    const bool isNewLook = m_before.try_emplace(project.scope->project().id, stored).second;
    QStringList keys;
    for (const Finding &finding : project.findings)
        keys.append(finding.key);
    if (!isNewLook && std::ranges::all_of(keys, [&](const QString &key) { return stored.seen.contains(key); }))
        return;
    m_editor.editPreferences(project.scope->project().id, [keys, now = project.scope->now](Preferences &preferences) {
        preferences.seen = keys + preferences.seen;
        preferences.seen.removeDuplicates();
        preferences.seen = preferences.seen.mid(0, std::max(keys.size(), mostFindingsRemembered));
        preferences.lastLooked = now;
    });
}

void OverviewPage::showFindings()
{
    std::vector<FindingModel::Item> items;
    std::optional<Time> lastLooked;
    int muted = 0;
    for (const auto &[scope, findings] : m_projects) {
        const auto known = m_before.find(scope->project().id);
        const Preferences &before = known != m_before.end() ? known->second : scope->project().preferences;
        lastLooked = std::max(lastLooked, before.lastLooked);
        for (const Finding &finding : findings) {
            muted += finding.muted;
            if (!finding.muted || m_showMuted->isChecked())
                items.push_back({scope->project().id, m_projects.size() > 1 ? scope->project().name : QString(),
                                 finding, before.lastLooked && !before.seen.contains(finding.key)});
        }
    }
    std::ranges::stable_sort(
        items,
        [now = scope()->now](const Finding &left, const Finding &right) { return ranksBefore(left, right, now); },
        &FindingModel::Item::finding);
    const auto fresh = int(std::ranges::count(items, true, &FindingModel::Item::isNew));
    const bool hasNews = std::ranges::any_of(
        items, [](const FindingModel::Item &item) { return item.finding.kind() != Finding::Kind::Fixed; });
    fold(items);
    m_findingModel.setItems(items);
    chooseFinding(m_findings->currentIndex());
    m_findings->setVisible(!items.empty());
    m_showMuted->setText(Tr::tr("%n muted", nullptr, muted));
    m_showMuted->setVisible(muted > 0);

    m_findings->setColumnHidden(FindingModel::NewColumn, std::ranges::none_of(items, &FindingModel::Item::isNew));
    const QString news = fresh > 0 ? Tr::tr("%n new since you last looked, %1", nullptr, fresh)
                                   : Tr::tr("nothing new since you last looked, %1");
    m_news->setText(lastLooked ? news.arg(dateTimeText(*lastLooked)) : QString());
    showAllClear(hasNews, muted);
}

void OverviewPage::fold(std::vector<FindingModel::Item> &items)
{
    std::vector<const Finding *> ranked;
    for (const FindingModel::Item &item : items) {
        if (!item.finding.muted)
            ranked.push_back(&item.finding);
    }
    const std::vector<bool> hasRoom = onFirstScreen(ranked);
    const auto keyOf = [](FindingFold of) { return of.isKnown ? INT_MAX : 2 * int(of.kind) + int(of.failedOnce); };
    std::map<FindingFold, int> folded;
    std::set<FindingFold> represented;
    std::vector<FindingModel::Item> shown;
    for (size_t index = 0; index < items.size(); ++index) {
        const FindingFold own = FindingFold::of(items[index].finding);
        const bool isFolded = index < hasRoom.size() && !hasRoom[index];
        if (isFolded)
            ++folded[own];
        else
            represented.insert(own);
        if (!isFolded || m_findingFolds->isOpen(keyOf(own)))
            shown.push_back(std::move(items[index]));
    }
    std::map<int, QString> texts;
    for (const auto &[own, count] : folded)
        texts.emplace(keyOf(own), foldText(own, count, represented.contains(own)));
    m_findingFolds->setFolds(texts);
    items = std::move(shown);
}

void OverviewPage::showWorkflows()
{
    // One more row takes no more room than its fold would.
    const size_t unfolded = m_workflows.size() > workflowsUnfolded + 1 ? workflowsUnfolded : m_workflows.size();
    const std::span<const WorkflowStrip> rest = std::span(m_workflows).subspan(unfolded);
    const auto failing = int(std::ranges::count_if(rest, isFailure, &WorkflowStrip::outcome));
    QString text = Tr::tr("%n more workflows", nullptr, int(rest.size()));
    if (failing > 0)
        text = Tr::tr("%1, %2 failing").arg(text, numberText(failing));
    else if (std::ranges::count(rest, Outcome::Passed, &WorkflowStrip::outcome) == std::ssize(rest))
        text = Tr::tr("%1, all passing").arg(text);
    m_workflowFold->setFolds(rest.empty() ? std::map<int, QString>() : std::map<int, QString>{{0, text}});
    m_stripModel.setStrips({m_workflows.begin(),
                            m_workflowFold->isOpen(0) ? m_workflows.end() : m_workflows.begin() + qsizetype(unfolded)},
                           scope()->now);
}

void OverviewPage::showAllClear(bool hasNews, int muted)
{
    QStringList doubts;
    for (const auto &[scope, findings] : m_projects) {
        const bool lacksOnlyResults = scope->judged().health(scope->now).weightiestGap() == Gap::Kind::NoResult;
        const QString doubt = sentences(
            QStringList{lacksOnlyResults ? QString() : doubtText(scope->judged(), scope->now)} + gapNotes(*scope));
        if (!doubt.isEmpty())
            doubts.append(m_projects.size() > 1 ? Tr::tr("%1: %2").arg(scope->project().name, doubt) : doubt);
    }
    const bool hasResult = std::ranges::all_of(m_projects, [](const ProjectFindings &each) {
        return each.scope->judged().evidence().hasResult || each.scope->project().archived;
    });
    // For one project the strip above the page names the gaps; for all, only this does.
    m_allClear->setVisible(!hasNews || (m_projects.size() > 1 && !doubts.isEmpty()));
    if (!doubts.isEmpty()) {
        m_clearBadge->setBadge(markOf(Outcome::Unknown), Tr::tr("Incomplete"));
        m_clearText->setSummary(
            {hasNews ? QString() : Tr::tr("Nothing found in what is stored."), printable(doubts.join(u' '))});
    } else if (m_projects.size() == 1 && m_projects.front().scope->state.storedRuns == 0) {
        m_clearBadge->setBadge(markOf(Outcome::Skipped), Tr::tr("No runs"));
        m_clearText->setSummary(
            {Tr::tr("The project has no workflow runs."), Tr::tr("Below is what other services have reported.")});
    } else if (muted > 0 || !hasResult) {
        m_clearBadge->setBadge(markOf(Outcome::Skipped), Tr::tr("Quiet"));
        m_clearText->setSummary(
            {muted > 0 ? Tr::tr("Nothing but what you have muted.")
                 : m_projects.size() > 1
                 ? Tr::tr("Nothing is broken, but not every project has a result on a watched branch.")
                 : Tr::tr("No run on a watched branch has passed or failed yet.")});
    } else {
        m_clearBadge->setBadge(markOf(Outcome::Passed), Tr::tr("Healthy"));
        m_clearText->setSummary(
            {Tr::tr("Nothing needs attention."), Tr::tr("No job is broken, flaky, slower or overdue.")});
    }
}

void OverviewPage::chooseFinding(const QModelIndex &index)
{
    for (const ProjectFindings &project : index.isValid() ? std::span(m_projects) : std::span<ProjectFindings>()) {
        if (const FindingModel::Item &item = m_findingModel.itemAt(index); item.project == project.scope->project().id)
            m_handOn->setSubject(project.scope, item.finding);
    }
}

void OverviewPage::toggleMute(const QModelIndex &index)
{
    if (!index.isValid())
        return;
    const FindingModel::Item &item = m_findingModel.itemAt(index);
    m_editor.editPreferences(item.project, [finding = item.finding](Preferences &preferences) {
        setMuted(preferences, finding, !finding.muted);
    });
}

} // namespace runboard
