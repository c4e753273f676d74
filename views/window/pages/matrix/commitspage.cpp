#include "views/window/pages/matrix/commitspage.h"

#include "models/topics/summaries/overviewtext.h"
#include "views/widgets/controls/layouts.h"
#include <QScrollBar>

namespace runboard {

namespace {

constexpr size_t commitsAtFirst = 40;

struct CommitsOnShow
{
    Summary words;
    HeatGrid grid;
    bool hasEarlierCommits = false;
};

Result<CommitsOnShow> commitsOnShow(Index &index, const ScopePtr &scope, size_t most, const ColumnFolds &folds)
{
    return index.commits(scope, most).map([&](const CommitHistory &history) {
        return CommitsOnShow{commitHistorySummary(history, *scope), commitGrid(history.commits, folds),
                             history.hasEarlierCommits};
    });
}

} // namespace

CommitsPage::CommitsPage(Queries &queries, ServiceRequests &requests)
    : HeatmapPage(queries, requests)
    , m_mostCommits(commitsAtFirst)
{
    m_onlyFailing->setCheckable(true);
    adopt(m_view);
    setLayout(column({withJobPanel(new Card(column({m_sentence, {m_view, 1}, m_legend}, 4)), u"job panes"_s)}));

    connect(m_onlyFailing, &QPushButton::clicked, this, [this] {
        m_toggledFolds.clear();
        reload();
    });
    connect(m_view, &HeatmapView::foldToggled, this, [this](const QString &key) {
        if (!m_toggledFolds.remove(key))
            m_toggledFolds.insert(key);
        reload();
    });
    connect(m_view, &HeatmapView::rowChosen, this,
            [this](const QString &commit) { emit placeRequested({.tab = Tab::Overview, .key = commit}); });
    connect(m_view->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (value == 0 || value < m_view->verticalScrollBar()->maximum() || !m_hasEarlierCommits || isLoading())
            return;
        m_mostCommits += commitsAtFirst;
        reload();
    });
}

void CommitsPage::reload()
{
    const auto show = [this](CommitsOnShow found) {
        m_sentence->setSummary({printable(found.words.headline), printable(found.words.detail)});
        m_hasEarlierCommits = found.hasEarlierCommits;
        m_view->setGrid(std::move(found.grid));
        refresh();
    };
    // Enough to scroll, on any screen.
    m_mostCommits = std::max(m_mostCommits, size_t(window()->height() / fontMetrics().height()) * 4 / 5);
    load(show, commitsOnShow, scope(), m_mostCommits, ColumnFolds{m_toggledFolds, m_onlyFailing->isChecked()});
}

void CommitsPage::leaveProject()
{
    m_mostCommits = commitsAtFirst;
    m_toggledFolds.clear();
    m_chosen = {};
    HeatmapPage::leaveProject();
}

void CommitsPage::choose(const Link &link)
{
    m_chosen = link;
    refresh();
}

void CommitsPage::refresh()
{
    const HeatGrid &grid = m_view->heatmap().grid();
    m_legend->setEntries(heatLegend(Measure::Outcome, grid, Theme::of(palette())));
    showJob(grid.runWith(m_chosen.run), m_chosen.job);
}

} // namespace runboard
