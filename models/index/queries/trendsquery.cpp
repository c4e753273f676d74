#include "models/index/queries/trendsquery.h"

#include "models/index/engine/digester.h"
#include "models/index/queries/scopequery.h"

namespace runboard::indexing {

std::vector<Figures> figuresAlong(IndexedProject &project, const Scope &scope, const Trends &frame, const QString &job)
{
    const RunSelection inView = runsInView(project, scope);
    std::vector<Figures> figures;
    readDigested(project, inView, [&] {
        TallyReader reader(project, job.isEmpty() ? inView : inView.ofWorkflow(job.section(u'\n', 0, 0)));
        for (const TrendPoint &point : frame.points)
            figures.push_back(job.isEmpty() ? reader.sum<RunTally>(point.range).figures
                                            : reader.sum<JobTally>(point.range).jobs.value(job).figures);
    });
    return figures;
}

Trends frameOf(const Scope &scope)
{
    if (scope.runCount() == 0)
        return {};
    const TimeRange period = scope.period().value_or(TimeRange{Time::max(), Time::min()});
    return trendFrame(std::min(period.from, scope.runs.oldest), std::max(period.to, scope.runs.newest));
}

Trends mainTrendsOf(IndexedProject &project, Scope scope)
{
    Trends trends = frameOf(scope);
    if (scope.workflows.empty())
        return trends;
    const auto &[workflow, runs] = scope.workflows.front();
    scope.filter.workflowIds = {workflow.id};
    std::vector<Figures> figures = figuresAlong(project, scope, trends);
    if (runs.figures.durations.bars().empty()) {
        for (Figures &figure : figures)
            figure.durations = figure.failedDurations;
    }
    fillTrends(trends, figures);
    return trends;
}

Trends trendsOf(IndexedProject &project, const Scope &scope, const QString &job)
{
    Trends trends = frameOf(scope);
    fillTrends(trends, figuresAlong(project, scope, trends, job));
    if (!job.isEmpty() || scope.workflows.empty())
        return trends;
    // A median over several workflows would only follow their mix.
    trends.timedWorkflow = scope.workflows.front().workflow.name;
    if (scope.workflows.size() == 1 && !scope.runs.figures.durations.bars().empty())
        return trends;
    const Trends timed = mainTrendsOf(project, scope);
    for (auto point = trends.points.begin(); const TrendPoint &own : timed.points) {
        point->median = own.median;
        point++->p95 = own.p95;
    }
    return trends;
}

std::optional<PeriodComparison> comparisonOf(IndexedProject &project, const Scope &scope)
{
    if (!scope.period() || scope.runCount() == 0 || scope.filter.runNumber || scope.filter.pullRequest)
        return std::nullopt;
    const auto [from, to] = *scope.period();
    RunSelection before = runsInView(project, scope);
    before.created = {from - (to - from), from};
    const auto earlier = tallyOf<RunTally>(project, before);
    const Time oldest = must(project.storedRuns().firstCreated()).value_or(to);
    std::vector<SpeedComparison> speeds;
    for (const auto &[workflow, runs] : scope.workflows) {
        if (const auto speed = SpeedComparison::of(workflow.name, runs.figures,
                                                   tallyOf<RunTally>(project, before.ofWorkflow(workflow.id)).figures))
            speeds.push_back(*speed);
    }
    return PeriodComparison{before.created,
                            scope.runs.figures,
                            earlier.figures,
                            scope.runs.hasAllJobs && earlier.hasAllJobs,
                            oldest > before.created.from + Days(1) ? std::optional(oldest) : std::nullopt,
                            speeds};
}

} // namespace runboard::indexing
