#include "views/window/pages/trendspage.h"

#include "models/domain/base/text.h"
#include "models/wording/periodtext.h"
#include "views/drawing/trendcharts.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {

TrendsPage::TrendsPage(Queries &queries)
    : Page(queries)
    , m_jobChooser(new Chooser(Tr::tr("Job"), Tr::tr("Job")))
    , m_table(new ItemTree(&m_sorted, Tr::tr("Jobs"), {JobTableModel::JobColumn}))
    , m_outcomes(addChart(Tr::tr("Runs a day"), {}))
    , m_passRate(
          addChart(Tr::tr("Pass rate"), {Outcome::Passed, Outcome::Failed, Outcome::TimedOut, Outcome::Unstable}))
    , m_duration(addChart(Tr::tr("Duration"), {Outcome::Passed}))

{
    m_table->setRootIsDecorated(false);
    m_table->makeArrangeable(u"Jobs"_s);

    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_table->setMinimumHeight(fontMetrics().height() * 6);
    m_table->setEmptyText(Tr::tr("No jobs are stored for these runs."));
    m_banner->setContent(row({m_comparison}));
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    m_banner->hide();
    auto *rates = new Panes(Qt::Horizontal, u"chart panes"_s, {{m_outcomes, 1}, {m_passRate, 1}});
    auto *panes = new Panes(Qt::Vertical, u"panes"_s, {{rates, 5}, {m_duration, 5}, {new Card(column({m_table})), 6}});
    setLayout(column({m_banner, {panes, 1}}, cardGap));
    m_table->setClickText(Tr::tr("Chart this job"));
    const auto openLatest = [this] { emit linkActivated(m_table->currentIndex().data(LinkRole).value<Link>()); };
    m_table->addRowAction(Tr::tr("Open its latest run"), openLatest);

    connect(m_jobChooser, &Chooser::activated, this, [this] { chooseJob(m_jobChooser->currentData().toString()); });
    connect(m_table, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        const QString key = index.data(KeyRole).toString();
        chooseJob(key == m_job ? QString() : key);
    });
    connect(m_table, &ItemTree::doubleClicked, this, openLatest);
}

TrendChart *TrendsPage::addChart(const QString &title, const std::set<Outcome> &behindAPoint)
{
    auto *chart = new TrendChart(title);
    connect(chart, &TrendChart::pointClicked, this, [this, behindAPoint](int point) {
        // One job's outcome need not be its run's.
        emit runsRequested({.outcomes = m_job.isEmpty() ? behindAPoint : std::set<Outcome>(),
                            .created = m_trends.points.at(size_t(point)).range});
    });
    return chart;
}

void TrendsPage::chooseJob(const QString &key)
{
    m_job = key;
    reload();
}

void TrendsPage::reload()
{
    load([this](TrendsView view) { showView(std::move(view)); }, &Index::trends, scope(), m_job);
}

void TrendsPage::showView(TrendsView view)
{
    m_job = view.job;
    QList<Chooser::Choice> choices{{Tr::tr("all"), QString()}};
    for (const JobStatistics &job : view.jobs)
        choices.append({dotted({job.latest.shortLabel(), job.latest.run.workflow}), job.latest.key()});
    m_jobChooser->setChoices(choices, m_job);
    m_model.setJobs(std::move(view.jobs));
    if (m_job.isEmpty())
        m_table->clearSelection();
    else if (m_table->currentIndex().data(KeyRole) != m_job)
        m_table->setCurrentIndex(indexOfKey(m_sorted, m_job));

    m_banner->setVisible(view.comparison.has_value());
    if (view.comparison)
        m_comparison->setSummary(periodSummary(*view.comparison));
    m_trends = std::move(view.trends);
    showCharts(view.slowdown);
}

void TrendsPage::showCharts(const std::optional<Finding> &slowdown)
{
    const Trends &trends = m_trends;
    m_outcomes->setTitle(trends.daysAPoint == 1 ? Tr::tr("Runs a day") : Tr::tr("Runs a week"));
    m_duration->setTitle(m_job.isEmpty() ? Tr::tr("Duration of %1").arg(printable(trends.timedWorkflow))
                                         : Tr::tr("Duration of the job"));
    m_outcomes->setData(charts::outcomes(trends));
    m_passRate->setData(charts::passRate(trends));
    ChartData duration = charts::duration(trends);
    const auto point = std::ranges::find_if(
        trends.points, [&](const TrendPoint &each) { return slowdown && each.range.contains(slowdown->when); });
    if (point != trends.points.end())
        duration.marker = {int(point - trends.points.begin()),
                           Tr::tr("slower since %1").arg(shortHash(slowdown->firstBad))};
    m_duration->setData(duration);
}

} // namespace runboard
