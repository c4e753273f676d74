#include "views/pages/overviewpage.h"

#include "models/analysis/findings/findings.h"
#include "models/domain/text.h"
#include "views/theme/painting.h"
#include "views/widgets/controls.h"
#include "views/widgets/layouts.h"

#include <QScrollArea>
#include <QShortcut>

namespace runboard {
namespace {

constexpr qsizetype mostFindingsRemembered = 1000;

} // namespace

OverviewPage::OverviewPage(Workspace &workspace)
    : m_workspace(workspace)
    , m_passRate(new FigureCard(Tr::tr("Pass rate"), Tone::Good))
    , m_runTime(new FigureCard(Tr::tr("Run time, median"), Tone::Accent))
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
        new Card(column({m_attendance, strips}))};
    m_coverage->hide();
    scroller->setWidget(boxed(column({m_ofRuns[0], buildFindings(), m_ofRuns[1], m_forgeCards, stretch}, cardGap)));
    setLayout(column({scroller}));

    connect(strips, &WorkflowStrips::runActivated, this, &OverviewPage::runOpened);
    connect(m_forgeCards, &ForgeCards::pullRequested, this, &OverviewPage::pullRequested);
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
        } else if (index.isValid()) {
            const FindingModel::Item item = m_findingModel.itemAt(index);
            emit findingOpened(item.project, item.finding);
        }
    });
    new QShortcut(Qt::Key_M, m_findings, [this] { toggleMute(m_findings->currentIndex()); }, Qt::WidgetShortcut);
    return new Card(column(
        {row({(new Label(Tr::tr("Needs attention")))->strong(), {m_news, 1}, m_showMuted}), m_allClear, m_findings},
        6));
}

void OverviewPage::showBoard(const BoardPtr & /*board*/)
{
    m_boards = m_workspace.boards();
    // What arrives while the window is in the tray has not been seen.
    for (const BoardPtr &board : window()->isVisible() ? m_boards : std::vector<BoardPtr>())
        noteAsSeen(*board);
    showFindings();
    const BoardPtr single = m_boards.size() == 1 ? m_boards.front() : nullptr;
    for (QWidget *widget : std::as_const(m_ofRuns))
        widget->setVisible(!single || !single->runs.empty());
    m_forgeCards->showBoard(single);
    m_workspace.worker().run(
        this, [boards = m_boards] { return overviewOf(boards); }, m_latest([this](const Overview &overview) {
            m_passRate->setFigure(overview.passRate);
            m_runTime->setFigure(overview.runTime);
            m_timeLost->setFigure(overview.timeLost);
            m_queueTime->setFigure(overview.queueTime);
            m_coverage->setFigure(overview.coverage.value_or(Figure()));
            m_queueTime->setVisible(!overview.coverage);
            m_coverage->setVisible(overview.coverage.has_value());
            m_attendance->setSummary({overview.attendance.headline,
                                      (QStringList{overview.attendance.detail} + overview.unjudged).join(u' ')});
            m_stripModel.setStrips(overview.workflows, m_workspace.now());
        }));
}

void OverviewPage::showEvent(QShowEvent *event)
{
    Page::showEvent(event);
    for (const BoardPtr &board : m_boards)
        noteAsSeen(*board);
}

void OverviewPage::hideEvent(QHideEvent *event)
{
    Page::hideEvent(event);
    m_before.clear();
}

void OverviewPage::noteAsSeen(const Board &board)
{
    if (board.isFirstLook)
        return;
    const Preferences &stored = board.project().preferences;
    const bool isNewLook = m_before.try_emplace(board.project().id, stored).second;
    QStringList keys;
    for (const Finding &finding : board.findings)
        keys.append(finding.key);
    if (!isNewLook && std::ranges::all_of(keys, [&](const QString &key) { return stored.seen.contains(key); }))
        return;
    m_workspace.editPreferences(board.project().id, [keys, now = board.now](Preferences &preferences) {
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
    for (const BoardPtr &board : m_boards) {
        const auto known = m_before.find(board->project().id);
        const Preferences &before = known != m_before.end() ? known->second : board->project().preferences;
        lastLooked = std::max(lastLooked, before.lastLooked);
        for (const Finding &finding : board->findings) {
            muted += finding.muted;
            if (!finding.muted || m_showMuted->isChecked())
                items.push_back({board->project().id, m_boards.size() > 1 ? board->project().name : QString(), finding,
                                 before.lastLooked && !before.seen.contains(finding.key)});
        }
    }
    std::ranges::stable_sort(items, ranksBefore, &FindingModel::Item::finding);
    m_findingModel.setItems(items);
    m_findings->setVisible(!items.empty());
    m_showMuted->setText(Tr::tr("%n muted", nullptr, muted));
    m_showMuted->setVisible(muted > 0);

    const auto fresh = int(std::ranges::count(items, true, &FindingModel::Item::isNew));
    m_findings->setColumnHidden(FindingModel::NewColumn, fresh == 0);
    const QString news = fresh > 0 ? Tr::tr("%n new since you last looked, %1", nullptr, fresh)
                                   : Tr::tr("nothing new since you last looked, %1");
    m_news->setText(lastLooked && std::ranges::none_of(m_boards, &Board::isFirstLook)
                        ? news.arg(dateTimeText(*lastLooked))
                        : QString());
    showAllClear(std::ranges::any_of(
                     items, [](const FindingModel::Item &item) { return item.finding.kind != Finding::Kind::Fixed; }),
                 muted);
}

void OverviewPage::showAllClear(bool hasNews, int muted)
{
    if (std::ranges::any_of(m_boards, &Board::isFirstLook)) {
        m_allClear->show();
        m_clearBadge->setBadge(markOf(Outcome::Running), Tr::tr("Loading"));
        return m_clearText->setSummary({{}, Tr::tr("Older runs are still being read.")});
    }
    QStringList doubts;
    for (const BoardPtr &board : m_boards) {
        const bool lacksOnlyResults = board->state.doubt(board->now) == Doubt::NoResult;
        const QString doubt =
            (QStringList{lacksOnlyResults ? QString() : board->state.doubtText(board->now)} + board->gaps)
                .join(u' ')
                .trimmed();
        if (!doubt.isEmpty())
            doubts.append(m_boards.size() > 1 ? Tr::tr("%1: %2").arg(board->project().name, doubt) : doubt);
    }
    const bool hasResult = std::ranges::all_of(
        m_boards, [](const BoardPtr &board) { return board->state.hasResult || board->project().archived; });
    // For one project the strip above the page names the gaps; for all, only this does.
    m_allClear->setVisible(!hasNews || (m_boards.size() > 1 && !doubts.isEmpty()));
    if (!doubts.isEmpty()) {
        m_clearBadge->setBadge(markOf(Outcome::Unknown), Tr::tr("Incomplete"));
        m_clearText->setSummary(
            {hasNews ? QString() : Tr::tr("Nothing found in what is stored."), printable(doubts.join(u' '))});
    } else if (m_boards.size() == 1 && m_boards.front()->state.storedRuns == 0) {
        m_clearBadge->setBadge(markOf(Outcome::Skipped), Tr::tr("No runs"));
        m_clearText->setSummary(
            {Tr::tr("The project has no workflow runs."), Tr::tr("Below is what other services have reported.")});
    } else if (muted > 0 || !hasResult) {
        m_clearBadge->setBadge(markOf(Outcome::Skipped), Tr::tr("Quiet"));
        m_clearText->setSummary(
            {muted > 0 ? Tr::tr("Nothing but what you have muted.")
                 : m_boards.size() > 1
                 ? Tr::tr("Nothing is broken, but not every project has a result on a watched branch.")
                 : Tr::tr("No run on a watched branch has passed or failed yet.")});
    } else {
        m_clearBadge->setBadge(markOf(Outcome::Passed), Tr::tr("Healthy"));
        m_clearText->setSummary(
            {Tr::tr("Nothing needs attention."), Tr::tr("No job is broken, flaky, slower or overdue.")});
    }
}

void OverviewPage::toggleMute(const QModelIndex &index)
{
    if (!index.isValid())
        return;
    const FindingModel::Item &item = m_findingModel.itemAt(index);
    m_workspace.editPreferences(item.project, [finding = item.finding](Preferences &preferences) {
        if (finding.muted)
            preferences.muted.remove(finding.key);
        else
            preferences.muted.insert(finding.key, muteMark(finding));
    });
}

} // namespace runboard
