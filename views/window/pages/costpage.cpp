#include "views/window/pages/costpage.h"

#include "models/domain/base/text.h"
#include "models/items/costtables.h"
#include "models/wording/costtext.h"
#include "views/drawing/trendcharts.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"
#include "views/window/dialogs/pricedialog.h"

namespace runboard {

namespace {

constexpr size_t mostSharesListed = 500;

Result<std::vector<CostView>> costsOf(Index &index, const std::vector<ScopePtr> &scopes)
{
    std::vector<CostView> views;
    for (const ScopePtr &scope : scopes) {
        Result<CostView> view = index.cost(scope);
        if (!view)
            return failure(view.error());
        views.push_back(std::move(*view));
    }
    return views;
}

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
    , m_timeLost(new TrendChart(Tr::tr("Time lost in stopped jobs")))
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
    }
    for (const auto &[view, key] : {std::pair(m_byRunner, u"Runners"_s),
                                    {m_byOther, u"Shares"_s},
                                    {m_savings, u"Savings"_s},
                                    {m_pools, u"Pools"_s},
                                    {m_machines, u"Machines"_s}}) {
        view->makeArrangeable(key);
        connect(view, &ItemTree::linkActivated, this,
                [this, list = view](const Link &link) { emit runOpened(projectAt(list->currentIndex()), link); });
    }
    connect(m_path, &ItemTree::linkActivated, this, [this](const Link &link) { emit runOpened(m_pathProject, link); });
    for (CellView *view : {m_byRunner, m_byOther, m_pools, m_machines}) {
        view->setRootIsDecorated(false);
        view->setTextElideMode(Qt::ElideMiddle);
    }
    auto *path = new Card(column({m_pathSummary, {m_path, 1}}, 4));
    setLayout(column({new Panes(Qt::Vertical, u"panes"_s, {{path, 10}, {buildShares(), 9}, {buildTabs(), 12}})}));
}

QWidget *CostPage::buildShares()
{
    m_grouping->setChoices({{Tr::tr("workflow"), 0}, {Tr::tr("job"), 1}, {Tr::tr("event"), 2}}, 0);
    connect(m_grouping, &Chooser::currentIndexChanged, this, &CostPage::showShares);
    m_byRunner->setClickText(Tr::tr("Set a price…"));
    connect(m_byRunner, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (index.isValid())
            askForPrice(index.data(KeyRole).toString());
    });
    auto *lists = new Panes(Qt::Horizontal, u"share panes"_s, {{m_byRunner, 1}, {m_byOther, 1}});
    return new Card(column({row({{m_summary, 1}, m_grouping}), {lists, 1}}, 2));
}

QWidget *CostPage::buildTabs()
{
    m_savings->setEmptyText(Tr::tr("Nothing was found that would save ten minutes or more."));
    m_machines->setEmptyText(Tr::tr("No job of the last 28 days ran on a machine with a lasting name."));
    m_trendTab = boxed(row({{m_runnerTime, 1}, {m_timeLost, 1}, {m_queueTime, 1}}, cardGap));
    m_poolTab = new Panes(Qt::Horizontal, u"pool panes"_s, {{m_pools, 1}, {m_poolQueue, 1}, {m_poolLoad, 1}});
    m_tabs->addTab(Tr::tr("What you could save"), boxed(column({{m_savings, 1}, m_unadvised}, 2)));
    m_tabs->addTab(Tr::tr("Trend"), m_trendTab);
    m_tabs->addTab(Tr::tr("Runner pools"), m_poolTab);
    m_tabs->addTab(Tr::tr("Machines"), m_machines);
    connect(m_tabs, &Tabs::tabShown, this, &CostPage::showTab);
    connect(m_pools->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CostPage::showTab);
    for (TrendChart *chart : {m_runnerTime, m_timeLost, m_queueTime}) {
        connect(chart, &TrendChart::pointClicked, this, [this](int point) {
            emit runsRequested({.created = m_views.front().trends.points.at(size_t(point)).range});
        });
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
    load([this](std::vector<CostView> views) { showViews(std::move(views)); }, &costsOf, scopes());
}

CellTable::Entries CostPage::gather(const std::function<CellTable::Entries(const CostView &)> &entriesOf) const
{
    if (m_views.size() == 1)
        return entriesOf(m_views.front());
    CellTable::Entries all;
    for (size_t place = 0; place < m_views.size(); ++place)
        std::ranges::move(ofProject(entriesOf(m_views[place]), scopes()[place]->project(), 0), std::back_inserter(all));
    return all;
}

ProjectId CostPage::projectAt(const QModelIndex &index) const
{
    return scopes().size() == 1 ? scope()->project().id : projectOfRow(index);
}

void CostPage::showViews(std::vector<CostView> views)
{
    m_views = std::move(views);
    const bool isOne = m_views.size() == 1;
    m_spending = {};
    for (size_t place = 0; place < m_views.size(); ++place)
        m_spending.addSpending(m_views[place], isOne ? QString() : scopes()[place]->project().name);
    m_spending.rank();
    showPath();
    // One private project is enough for the sum to be money that is paid.
    const ScopePtr &payer =
        *std::ranges::min_element(scopes(), {}, [](const ScopePtr &each) { return each->project().isPublic; });
    m_summary->setSummary(costSummary(m_spending, payer->project()));
    m_byRunner->setEntries(
        tables::shareEntries(m_spending.byRunner, {.text = Tr::tr("Set a price"), .tone = Tone::Accent}));
    showShares();

    CellTable::Entries savings = gather([](const CostView &view) { return tables::savingEntries(view.savings); });
    std::ranges::stable_sort(savings, std::greater(), [](const CellTable::Entry &entry) {
        return entry.cells.at(tables::savedTimeColumn).value.toLongLong();
    });
    m_savings->setEntries(savings);
    m_unadvised->setText(unadvisedText(m_views.front().unadvised));
    m_unadvised->setVisible(isOne && !m_views.front().unadvised.empty());
    m_pools->setEntries(gather([](const CostView &view) { return tables::poolEntries(view.pools); }));
    if (!m_pools->currentIndex().isValid())
        m_pools->setCurrentIndex(m_pools->model()->index(0, 0));
    m_machines->setEntries(gather([](const CostView &view) { return tables::machineEntries(view.machines); }));
    m_tabs->setOffered(m_trendTab, isOne);
    showTab();
}

void CostPage::showPath()
{
    const auto costliest =
        std::ranges::max_element(m_views, {}, [](const CostView &view) { return view.total.usage.runnerTime; });
    const Project &project = scopes().at(size_t(costliest - m_views.begin()))->project();
    Summary words = typicalPathSummary(*costliest);
    if (m_views.size() > 1)
        words.headline = Tr::tr("%1: %2").arg(printable(project.name), words.headline);
    m_pathProject = project.id;
    m_pathSummary->setSummary(words);
    m_path->setVisible(costliest->typicalRun != nullptr);
    if (costliest->typicalRun)
        m_pathModel.setRun(costliest->typicalRun, 1, scope()->now, costliest->pathShares);
}

void CostPage::showShares()
{
    const std::span shares = *std::array{&m_spending.byWorkflow, &m_spending.byJob, &m_spending.byEvent}.at(
        m_grouping->currentData().toUInt());
    m_byOther->setEntries(tables::shareEntries(shares.first(std::min(shares.size(), mostSharesListed)),
                                               {.text = Tr::tr("no price"), .tone = Tone::Quiet}));
}

void CostPage::showTab()
{
    // Charts are slow to lay out, so only those on show are filled.
    if (m_tabs->isShowing(m_trendTab) && !m_views.empty()) {
        m_runnerTime->setData(charts::runnerTime(m_views.front()));
        m_timeLost->setData(charts::timeLost(m_views.front().trends));
        m_queueTime->setData(charts::queueTime(m_views.front().trends));
    } else if (m_tabs->isShowing(m_poolTab)) {
        std::vector<CostView::Pool> pools;
        for (const CostView &view : m_views)
            pools.insert(pools.end(), view.pools.begin(), view.pools.end());
        const auto row = size_t(sourceOf(m_pools->currentIndex()).row());
        const CostView::Pool pool = row < pools.size() ? pools[row] : CostView::Pool();
        m_poolQueue->setData(charts::poolQueue(pool));
        m_poolLoad->setData(charts::poolLoad(pool));
    }
}

void CostPage::askForPrice(const QString &labels)
{
    const QString key = Prices::keyOf(labels);
    std::optional<double> before;
    for (const ScopePtr &each : scopes()) {
        if (const QMap<QString, double> &own = each->project().preferences.prices; own.contains(key))
            before = own.value(key);
    }
    auto *dialog = new PriceDialog(labels, before, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, key, inView = scopes()] {
        for (const ScopePtr &each : inView) {
            m_editor.editPreferences(each->project().id, [key, price = dialog->price()](Preferences &preferences) {
                if (price)
                    preferences.prices.insert(key, *price);
                else
                    preferences.prices.remove(key);
            });
        }
    });
    dialog->open();
}

} // namespace runboard
