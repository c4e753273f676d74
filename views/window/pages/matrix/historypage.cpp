#include "views/window/pages/matrix/historypage.h"

#include "models/analysis/heatmaps/historygrid.h"
#include "models/domain/projects/watched.h"
#include "views/widgets/controls/layouts.h"
#include <utility>

namespace runboard {

namespace {

constexpr size_t runsInTheFirstHistory = 100;

struct FeaturedHistory
{
    Summary title;
    /// It is of the branch of the featured run, and others have runs too.
    bool canSpanBranches = false;
    JobHistory history;
    PassCounts passCounts;
};

Result<FeaturedHistory> featuredHistory(Index &index, const ScopePtr &scope, bool ofAllBranches, size_t mostRuns)
{
    return index.matrix(scope).and_then([&](const MatrixView &view) -> Result<FeaturedHistory> {
        if (!view.featured)
            return {};
        const Run &run = view.featured->run;
        // Pull requests between its runs would hide when the default branch broke.
        const bool narrows =
            scope->filter.branch.isEmpty() && isWatched(run, scope->project()) && run.testedBranch() == run.branch;
        const QString branch = narrows && !ofAllBranches ? run.branch : scope->filter.branch;
        const Summary title{branch.isEmpty() ? run.workflow : Tr::tr("%1 on %2").arg(run.workflow, branch),
                            scope->workflows.size() > 1 ? Tr::tr("Choose another workflow above.") : QString()};
        return index.history(scope, {run.workflowId, branch, mostRuns}).map([&](JobHistory history) {
            return FeaturedHistory{title, narrows && scope->branches.size() > 1, std::move(history), view.passCounts};
        });
    });
}

} // namespace

HistoryPage::HistoryPage(Queries &queries, ServiceRequests &requests)
    : HeatmapPage(queries, requests)
    , m_mostRuns(runsInTheFirstHistory)
{
    m_allBranches->setCheckable(true);
    adopt(m_view);
    auto *card = new Card(column({row({{m_title, 1}, m_earlier, m_allBranches}), {m_view, 1}, m_legend}, 4));
    setLayout(column({withJobPanel(card, u"history panes"_s)}));

    connect(m_view, &HeatmapView::foldToggled, this, [this](const QString &key) {
        if (!m_toggledFolds.remove(key))
            m_toggledFolds.insert(key);
        showGrid();
    });
    connect(m_allBranches, &QPushButton::clicked, this, &HistoryPage::reload);
    connect(m_earlier, &QPushButton::clicked, this, [this] {
        m_mostRuns *= 2;
        reload();
    });
}

void HistoryPage::reload()
{
    const auto show = [this](FeaturedHistory found) {
        m_title->setSummary({printable(found.title.headline), found.title.detail});
        m_allBranches->setVisible(found.canSpanBranches);
        m_earlier->setVisible(found.history.hasEarlierRuns);
        m_whole = std::move(found.history.grid);
        setPassCounts(std::move(found.passCounts));
        showGrid();
        if (std::exchange(m_subject, found.title.headline) != found.title.headline)
            m_view->scrollToNewest();
    };
    load(show, featuredHistory, scope(), m_allBranches->isChecked(), m_mostRuns);
}

void HistoryPage::leaveProject()
{
    m_mostRuns = runsInTheFirstHistory;
    m_chosen = {};
    HeatmapPage::leaveProject();
}

void HistoryPage::showGrid()
{
    m_view->setGrid(foldedHistory(m_whole, m_toggledFolds));
    refresh();
}

void HistoryPage::choose(const Link &link)
{
    m_chosen = link;
    refresh();
}

void HistoryPage::refresh()
{
    m_legend->setEntries(heatLegend(measure(), m_whole, Theme::of(palette())));
    showJob(m_whole.runWith(m_chosen.run), m_chosen.job);
}

QVariantMap HistoryPage::viewState() const
{
    QVariantMap state = HeatmapPage::viewState();
    state.insert(u"allBranches"_s, m_allBranches->isChecked());
    return state;
}

void HistoryPage::restoreViewState(const QVariantMap &state)
{
    HeatmapPage::restoreViewState(state);
    m_allBranches->setChecked(state.value(u"allBranches"_s).toBool());
}

} // namespace runboard
