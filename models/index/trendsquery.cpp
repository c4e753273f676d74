#include "models/index/trendsquery.h"

#include "models/index/digester.h"
#include "models/index/scopequery.h"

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

Trends trendsOf(IndexedProject &project, const Scope &scope, const QString &job)
{
    Trends trends = frameOf(scope);
    fillTrends(trends, figuresAlong(project, scope, trends, job));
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
    return PeriodComparison{before.created, scope.runs.figures, earlier.figures,
                            scope.runs.hasAllJobs && earlier.hasAllJobs,
                            oldest > before.created.from + Days(1) ? std::optional(oldest) : std::nullopt};
}

TrendsView trendsView(IndexedProject &project, const Scope &scope, const QString &job)
{
    const auto tally = tallyOf<JobTally>(project, runsInView(project, scope));
    TrendsView view{.jobs = tally.ranked(),
                    .job = tally.jobs.contains(job) ? job : QString(),
                    .comparison = comparisonOf(project, scope)};
    view.trends = trendsOf(project, scope, view.job);
    const JobMention chosen = tally.jobs.value(job).latest;
    for (const BranchState &branch : scope.state.branches) {
        for (const Finding &finding : branch.findings) {
            if (finding.kind() == Finding::Kind::Slower && branch.workflow.id == chosen.run.workflowId
                && finding.jobs.contains(chosen.name))
                view.slowdown = finding;
        }
    }
    return view;
}

} // namespace runboard::indexing
