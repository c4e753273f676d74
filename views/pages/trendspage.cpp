#include "views/pages/trendspage.h"

#include "models/domain/text.h"
#include "views/pictures/trendcharts.h"
#include "views/widgets/layouts.h"

namespace runboard {

TrendsPage::TrendsPage(Worker &worker)
    : m_worker(worker)
    , m_jobChooser(new Chooser(Tr::tr("Job"), Tr::tr("Job")))
    , m_table(new ItemTree(&m_sorted, Tr::tr("Jobs"), {JobTableModel::JobColumn}))
    , m_outcomes(addChart(Tr::tr("Runs a day"), {}))
    , m_passRate(
          addChart(Tr::tr("Pass rate"), {Outcome::Passed, Outcome::Failed, Outcome::TimedOut, Outcome::Unstable}))
    , m_duration(addChart(Tr::tr("Duration"), {Outcome::Passed}))
    , m_timeLost(addChart(Tr::tr("Runner time lost"), {Outcome::Cancelled, Outcome::TimedOut, Outcome::Failed}))
    , m_queueTime(addChart(Tr::tr("Queue time by runner, p95"), {}))
{
    m_table->setRootIsDecorated(false);
    m_table->enableSorting();
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_table->setMinimumHeight(fontMetrics().height() * 6);
    m_table->setEmptyText(Tr::tr("No jobs are stored for these runs."));
    m_banner->setContent(row({m_comparison}));
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    m_banner->hide();
    setLayout(column(
        {
            m_banner,
            {row({{m_outcomes, 1}, {m_duration, 1}}, cardGap), 5},
            {row({{m_passRate, 3}, {m_timeLost, 4}, {m_queueTime, 5}}, cardGap), 6},
            {new Card(column({m_table})), 5},
        },
        cardGap));

    connect(m_jobChooser, &Chooser::activated, this, [this] { chooseJob(m_jobChooser->currentData().toString()); });
    connect(m_table, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        const QString key = index.data(KeyRole).toString();
        chooseJob(key == m_job ? QString() : key);
    });
    connect(m_table, &ItemTree::doubleClicked, this,
            [this](const QModelIndex &index) { emit linkActivated(index.data(LinkRole).value<Link>()); });
}

TrendsPage::TrendsPage(Workspace &workspace)
    : TrendsPage(workspace.worker())
{
    m_workspace = &workspace;
    m_comparison->setSummary({{}, Tr::tr("Comparing with the period before…")});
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

void TrendsPage::showBoard(const BoardPtr &board)
{
    m_board = board;
    m_model.setBoard(board);
    chooseJob(m_job);
    compare();
}

void TrendsPage::compare()
{
    m_banner->setVisible(m_workspace && m_board->period());
    if (m_banner->isHidden())
        return;
    m_workspace->consult(
        this, [board = m_board](Archive &archive) { return archive.compared({board}); },
        m_latestComparison([this](const Result<std::vector<BoardPtr>> &boards) {
            m_comparison->setSummary(boards ? boards->front()->comparison->summary()
                                            : Summary{{}, boards.error().message});
        }));
}

void TrendsPage::chooseJob(const QString &key)
{
    m_job = std::ranges::count(m_board->jobs, key, &JobStatistics::key) > 0 ? key : QString();
    QList<Chooser::Choice> choices{{Tr::tr("all"), QString()}};
    for (const JobStatistics &job : m_board->jobs)
        choices.append({u"%1 · %2"_s.arg(job.latest.job->label(), job.latest.run->run.workflow), job.key});
    m_jobChooser->setChoices(choices, m_job);

    if (m_job.isEmpty())
        m_table->clearSelection();
    else if (m_table->currentIndex().data(KeyRole) != m_job)
        m_table->setCurrentIndex(indexOfKey(m_sorted, m_job));

    m_worker.run(
        this, [board = m_board, job = m_job] { return computeTrends(board->runs, board->period(), job); },
        m_latest([this](const Trends &trends) { showTrends(trends); }));
}

void TrendsPage::showTrends(const Trends &trends)
{
    m_trends = trends;
    m_outcomes->setTitle(trends.daysAPoint == 1 ? Tr::tr("Runs a day") : Tr::tr("Runs a week"));
    m_duration->setTitle(m_job.isEmpty() ? Tr::tr("Duration of runs") : Tr::tr("Duration of the job"));
    m_outcomes->setData(charts::outcomes(trends));
    m_passRate->setData(charts::passRate(trends));
    ChartData duration = charts::duration(trends);
    const auto job = std::ranges::find(m_board->jobs, m_job, &JobStatistics::key);
    for (const Finding &finding : m_board->findings) {
        const bool isOfThisJob = job != m_board->jobs.end() && finding.workflow == job->latest.run->run.workflow
            && finding.jobs.contains(job->latest.job->job.name);
        const auto point = std::ranges::find_if(
            trends.points, [&](const TrendPoint &each) { return each.range.contains(finding.when); });
        if (finding.kind == Finding::Kind::Slower && isOfThisJob && point != trends.points.end())
            duration.marker = {int(point - trends.points.begin()),
                               Tr::tr("slower since %1").arg(shortHash(finding.firstBad))};
    }
    m_duration->setData(duration);
    m_timeLost->setData(charts::timeLost(trends));
    m_queueTime->setData(charts::queueTime(trends));
}

} // namespace runboard
