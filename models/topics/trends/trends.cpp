#include "models/topics/trends/trends.h"

#include "models/topics/output/columns.h"
#include "models/topics/trends/costtext.h"
#include "models/topics/trends/periodtext.h"
#include "models/topics/trends/trendcharts.h"

namespace runboard {

namespace {

/// Of the watched branches, each finding that a job became slower.
std::vector<Finding> slowdownsIn(const Scope &scope)
{
    std::vector<Finding> slowdowns;
    for (const BranchState &branch : scope.judged().branches) {
        if (scope.filter.hasWorkflow(branch.workflow.id))
            std::ranges::copy_if(branch.findings, std::back_inserter(slowdowns),
                                 [](const Finding &finding) { return finding.kind() == Finding::Kind::Slower; });
    }
    return slowdowns;
}

/// A period's median hides a step near its end, so that is named.
Summary trendSummary(const std::optional<PeriodComparison> &comparison, const Scope &scope)
{
    Summary words = comparison ? periodSummary(*comparison) : Summary();
    for (const Finding &finding : slowdownsIn(scope)) {
        if (!scope.range.contains(finding.when))
            continue;
        const auto &slowdown = std::get<Slowdown>(finding.facts);
        words.headline =
            sentences({words.headline,
                       Tr::tr("Since %1, %2 takes %3 and not %4.")
                           .arg(dayText(toLocal(finding.when).date()), shortened(finding.shortJobs.first(), 60),
                                roughDurationText(slowdown.after), roughDurationText(slowdown.before))});
        break;
    }
    return words;
}

block::Charts runCharts(const Trends &trends)
{
    return {chartOf(trends.daysAPoint == 1 ? Tr::tr("Runs a day") : Tr::tr("Runs a week"), charts::outcomes(trends),
                    trends),
            chartOf(Tr::tr("Duration of %1").arg(trends.timedWorkflow), charts::duration(trends), trends,
                    {Outcome::Passed}),
            chartOf(Tr::tr("Pass rate"), charts::passRate(trends), trends,
                    {Outcome::Passed, Outcome::Failed, Outcome::TimedOut, Outcome::Unstable}),
            chartOf(Tr::tr("Runner time lost"), charts::timeLost(trends), trends)};
}

Result<DetailPtr> runsTrendDetail(const ScopePtr &scope, Index &index, size_t /*most*/)
{
    return index.trends(scope, {}).map(
        [](const Trends &trends) { return Detail{{Tr::tr("Whole runs"), {runCharts(trends)}}}.shared(); });
}

Result<DetailPtr> jobTrendDetail(Index &index, const ScopePtr &scope, const JobStatistics &job, size_t /*most*/)
{
    return index.trends(scope, job.latest.key()).map([&](const Trends &trends) {
        Detail detail{{job.latest.shortLabel()}, scope, job.latest.link()};
        detail.subtitle = dotted({job.latest.run.workflow, Tr::tr("%Ln runs", nullptr, job.runs()),
                                  Tr::tr("%1 of runner time").arg(runnerTimeText(job.figures.runnerTime))});
        detail.blocks.emplace_back(
            block::Charts{jobDurationChart(trends, *scope, job.latest),
                          chartOf(trends.daysAPoint == 1 ? Tr::tr("Results a day") : Tr::tr("Results a week"),
                                  charts::outcomes(trends), trends),
                          chartOf(Tr::tr("Pass rate"), charts::passRate(trends), trends)});
        return detail.shared();
    });
}

Columns<JobStatistics> jobStatisticsColumns()
{
    using Job = const JobStatistics &;
    const auto passRate = [](Job job) {
        Cell rate = Cell::passRate(job.results());
        rate.tone = job.failingFor > 0 ? Tone::Bad : Tone::Plain;
        return rate;
    };
    const auto flakes = [](Job job) {
        return Cell{.text = numberText(job.passesOnRetry),
                    .value = job.passesOnRetry,
                    .tone = job.passesOnRetry > 0 ? Tone::Warning : Tone::Quiet,
                    .toolTip = Tr::tr("Times it failed, then passed on a re-run")};
    };
    return {
        {.title = Tr::tr("Job"),
         .fit = Fit::Wide,
         .cell =
             [](Job job) {
                 return Cell{
                     .text = job.latest.shortLabel(), .note = job.latest.run.workflow, .toolTip = job.latest.label()};
             }},
        {.value = &JobStatistics::runs, .title = Tr::tr("Runs"), .fit = Fit::Number, .hideBelow = 130},
        {.title = Tr::tr("Pass rate"), .fit = Fit::Number, .cell = passRate},
        {.title = Tr::tr("Flakes"), .fit = Fit::Number, .hideBelow = 95, .cell = flakes},
        {.title = Tr::tr("Median"),
         .fit = Fit::Number,
         .hideBelow = 65,
         .cell = [](Job job) { return Cell::duration(job.figures.durations.median()); }},
        {.title = Tr::tr("p95"),
         .fit = Fit::Number,
         .hideBelow = 110,
         .cell = [](Job job) { return Cell::duration(job.figures.durations.percentile(95)); }},
        {.title = Tr::tr("Queued"),
         .fit = Fit::Number,
         .hideBelow = 120,
         .cell = [](Job job) { return Cell::duration(job.figures.allWaits().median()); }},
        {.title = Tr::tr("Runner time"),
         .fit = Fit::Number,
         .hideBelow = 140,
         .cell = [](Job job) { return Cell::duration(job.figures.runnerTime); }},
    };
}

Members periodMembers(const Figures &totals)
{
    return {{"runs", totals.count()},
            {"passed", totals.results().passed},
            {"decided", totals.results().decided},
            {"median_s", totals.durations.median()},
            {"runner_s", totals.runnerTime},
            {"lost_s", totals.totalTimeLost()}};
}

Members periodComparisonMembers(const PeriodComparison &comparison)
{
    const auto speedMembers = [](const SpeedComparison &speed) {
        return Members{{"workflow", speed.workflow}, {"median_s", speed.current}, {"earlier_median_s", speed.earlier}};
    };
    return {{"text", periodSummary(comparison).text().trimmed()},
            {"current", periodMembers(comparison.current)},
            {"earlier", periodMembers(comparison.earlier)},
            {"workflows", Value::listOf(comparison.speeds, speedMembers)}};
}

} // namespace

block::Chart chartOf(const QString &title, ChartData data, const Trends &trends, const std::set<Outcome> &outcomes)
{
    block::Chart chart{title, std::move(data)};
    for (const TrendPoint &point : trends.points)
        chart.runs.push_back({.outcomes = outcomes, .created = point.range});
    return chart;
}

block::Chart jobDurationChart(const Trends &trends, const Scope &scope, const JobMention &job)
{
    ChartData duration = charts::duration(trends);
    for (const Finding &slowdown : slowdownsIn(scope)) {
        const auto point = std::ranges::find_if(
            trends.points, [&](const TrendPoint &each) { return each.range.contains(slowdown.when); });
        if (slowdown.workflowId == job.run.workflowId && slowdown.jobs.contains(job.name)
            && point != trends.points.end())
            duration.marker = {int(point - trends.points.begin()),
                               Tr::tr("slower since %1").arg(shortHash(slowdown.firstBad))};
    }
    return chartOf(Tr::tr("Duration of the job"), duration, trends);
}

Result<Answer> trendsAnswer(Index &index, const Question &question)
{
    const ScopePtr &scope = question.scope();
    const Result<std::optional<PeriodComparison>> comparison = index.comparison(scope);
    if (!comparison)
        return failure(comparison.error());
    Answer answer{.summary = trendSummary(*comparison, *scope),
                  .members = {{"comparison", *comparison ? periodComparisonMembers(**comparison) : Value()}}};
    if (question.purpose == Question::Purpose::Data
        || (question.purpose == Question::Purpose::Paper && scope->runCount() < 2))
        return answer;
    if (question.purpose == Question::Purpose::Paper) {
        return index.trends(scope, {}).map([&](const Trends &trends) {
            answer.more.blocks.emplace_back(runCharts(trends));
            return answer;
        });
    }
    return index.jobs(scope).map([&](std::vector<JobStatistics> jobs) {
        TableBuilder<JobStatistics> rows(
            {jobStatisticsColumns(), [](const JobStatistics &job) { return job.latest.key(); }, {}, jobTrendDetail},
            question.scopes);
        const Cell all{.text = Tr::tr("Whole runs"),
                       .note = Tr::tr("%Ln runs", nullptr, scope->runCount()),
                       .style = CellStyle::Strong};
        rows.table.add(u"runs"_s, {all, Cell::number(scope->runCount()), Cell::passRate(scope->runs.figures.results())})
            .detail = std::bind_front(runsTrendDetail, scope);
        for (JobStatistics &job : jobs)
            rows.add(std::move(job), scope);
        answer.table = std::move(rows.table);
        return std::move(answer);
    });
}

} // namespace runboard
