#include "views/window/pages/costpage.h"

#include "models/domain/text.h"
#include "models/items/costtables.h"
#include "models/wording/costtext.h"
#include "views/drawing/trendcharts.h"
#include "views/widgets/layouts.h"
#include "views/window/dialogs/pricedialog.h"
#include <QShortcut>

namespace runboard {

namespace {

constexpr size_t mostSharesListed = 500;

} // namespace

CostPage::CostPage(Queries &queries, ProjectEditor &editor)
    : Page(queries)
    , m_editor(editor)
    , m_byRunner(
          new CellView(tables::shareColumns(Tr::tr("Runner")), Tr::tr("Cost by runner"), {tables::ShareNameColumn}))
    , m_grouping(new Chooser(Tr::tr("Grouping"), Tr::tr("By")))
    , m_byOther(new CellView(tables::shareColumns(Tr::tr("Name")), Tr::tr("Cost by the chosen grouping"),
                             {tables::ShareNameColumn}))
    , m_savings(new CellView(tables::savingColumns(), Tr::tr("Savings"), {0}, CellDelegate::Notes::BelowText))
    , m_runnerTime(new TrendChart(Tr::tr("Runner time")))
    , m_timeLost(new TrendChart(Tr::tr("Lost in stopped jobs")))
    , m_queueTime(new TrendChart(Tr::tr("Queue time by runner, p95")))
    , m_pools(new CellView(tables::poolColumns(), Tr::tr("Pools"), {0}))
    , m_poolQueue(new TrendChart(Tr::tr("Queue time by hour")))
    , m_poolLoad(new TrendChart(Tr::tr("Jobs at once by hour")))
    , m_machines(new CellView(tables::machineColumns(), Tr::tr("Machines"), {0, 1}))
{
    for (ItemTree *view :
         std::initializer_list<ItemTree *>{m_path, m_byRunner, m_byOther, m_savings, m_pools, m_machines}) {
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        view->setMinimumHeight(fontMetrics().height() * 6);
        connect(view, &ItemTree::linkActivated, this, &Page::linkActivated);
    }
    for (CellView *view : {m_byRunner, m_byOther, m_pools, m_machines}) {
        view->setRootIsDecorated(false);
        view->setTextElideMode(Qt::ElideMiddle);
    }
    setLayout(column({{new Card(column({m_pathSummary, {m_path, 1}}, 4)), 10}, {buildShares(), 9}, {buildTabs(), 12}},
                     cardGap));
}

QWidget *CostPage::buildShares()
{
    m_grouping->setChoices({{Tr::tr("workflow"), 0}, {Tr::tr("job"), 1}, {Tr::tr("event"), 2}}, 0);
    connect(m_grouping, &Chooser::currentIndexChanged, this, &CostPage::showShares);
    const auto priceOf = [this](const QModelIndex &index) {
        if (index.isValid())
            askForPrice(m_view.byRunner.at(size_t(index.row())).name);
    };
    connect(m_byRunner, &ItemTree::clicked, this, priceOf);
    new QShortcut(
        Qt::Key_Return, m_byRunner, [this, priceOf] { priceOf(m_byRunner->currentIndex()); }, Qt::WidgetShortcut);
    return new Card(
        column({row({{m_summary, 1}, m_grouping}), {row({{m_byRunner, 1}, {m_byOther, 1}}, 2 * cardGap), 1}}, 2));
}

QWidget *CostPage::buildTabs()
{
    m_savings->setEmptyText(Tr::tr("Nothing was found that would save ten minutes or more."));
    m_machines->setEmptyText(Tr::tr("No job of the last 28 days ran on a machine with a lasting name."));
    m_trendTab = boxed(row({{m_runnerTime, 1}, {m_timeLost, 1}, {m_queueTime, 1}}, cardGap));
    m_poolTab = boxed(row({{m_pools, 1}, {m_poolQueue, 1}, {m_poolLoad, 1}}, cardGap));
    m_tabs->addTab(Tr::tr("What you could save"), boxed(column({{m_savings, 1}, m_unadvised}, 2)));
    m_tabs->addTab(Tr::tr("Trend"), m_trendTab);
    m_tabs->addTab(Tr::tr("Runner pools"), m_poolTab);
    m_tabs->addTab(Tr::tr("Machines"), m_machines);
    connect(m_tabs, &Tabs::tabShown, this, &CostPage::showTab);
    connect(m_pools->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CostPage::showTab);
    for (TrendChart *chart : {m_runnerTime, m_timeLost, m_queueTime}) {
        connect(chart, &TrendChart::pointClicked, this,
                [this](int point) { emit runsRequested({.created = m_view.trends.points.at(size_t(point)).range}); });
    }
    return m_tabs;
}

void CostPage::resizeEvent(QResizeEvent *event)
{
    Page::resizeEvent(event);
    const int characters = width() / fontMetrics().averageCharWidth();
    for (CellView *view : {m_byRunner, m_byOther}) {
        view->setColumnHidden(tables::ShareMinutesColumn, characters < 180);
        view->setColumnHidden(tables::ShareBarColumn, characters < 125);
    }
}

void CostPage::reload()
{
    load([this](CostView view) { showView(std::move(view)); }, &Index::cost, scope());
}

void CostPage::showView(CostView view)
{
    m_view = std::move(view);
    m_pathSummary->setSummary(typicalPathSummary(m_view));
    m_path->setVisible(m_view.typicalRun != nullptr);
    if (m_view.typicalRun)
        m_pathModel.setRun(m_view.typicalRun, 1, scope()->now, m_view.pathShares);
    m_summary->setSummary(costSummary(m_view, scope()->project()));
    m_byRunner->setEntries(
        tables::shareEntries(m_view.byRunner, {.text = Tr::tr("Set a price"), .tone = Tone::Accent}));
    showShares();
    m_savings->setEntries(tables::savingEntries(m_view.savings));
    m_unadvised->setText(unadvisedText(m_view.unadvised));
    m_unadvised->setVisible(!m_view.unadvised.empty());
    m_pools->setEntries(tables::poolEntries(m_view.pools));
    if (!m_pools->currentIndex().isValid())
        m_pools->setCurrentIndex(m_pools->model()->index(0, 0));
    m_machines->setEntries(tables::machineEntries(m_view.machines));
    showTab();
}

void CostPage::showShares()
{
    const std::span shares =
        *std::array{&m_view.byWorkflow, &m_view.byJob, &m_view.byEvent}.at(m_grouping->currentData().toUInt());
    m_byOther->setEntries(tables::shareEntries(shares.first(std::min(shares.size(), mostSharesListed)),
                                               {.text = Tr::tr("no price"), .tone = Tone::Quiet}));
}

void CostPage::showTab()
{
    // Charts are slow to lay out, so only those on show are filled.
    if (m_tabs->isShowing(m_trendTab)) {
        m_runnerTime->setData(charts::runnerTime(m_view));
        m_timeLost->setData(charts::timeLost(m_view.trends));
        m_queueTime->setData(charts::queueTime(m_view.trends));
    } else if (const auto row = size_t(m_pools->currentIndex().row()); m_tabs->isShowing(m_poolTab)) {
        const CostView::Pool pool = row < m_view.pools.size() ? m_view.pools[row] : CostView::Pool();
        m_poolQueue->setData(charts::poolQueue(pool));
        m_poolLoad->setData(charts::poolLoad(pool));
    }
}

void CostPage::askForPrice(const QString &labels)
{
    const QString key = Prices::keyOf(labels);
    const QMap<QString, double> &own = scope()->project().preferences.prices;
    auto *dialog = new PriceDialog(labels, own.contains(key) ? std::optional(own.value(key)) : std::nullopt, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, key, id = scope()->project().id] {
        m_editor.editPreferences(id, [key, price = dialog->price()](Preferences &preferences) {
            if (price)
                preferences.prices.insert(key, *price);
            else
                preferences.prices.remove(key);
        });
    });
    dialog->open();
}

} // namespace runboard
