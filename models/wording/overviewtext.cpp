#include "models/wording/overviewtext.h"

#include "models/analysis/overview/missedruns.h"
#include "models/domain/text.h"
#include "models/wording/runtext.h"
#include "models/wording/statetext.h"

namespace runboard {

namespace {

Figure spreadFigure(const Histogram &values, const QString &whenNone)
{
    if (values.bars().empty())
        return {u"–"_s, whenNone};
    return {durationText(*values.median()), Tr::tr("p95 %1").arg(durationText(*values.percentile(95)))};
}

Figure lossFigure(const RunTally &runs)
{
    const Seconds lost = runs.figures.totalTimeLost();
    if (lost == 0s)
        return runs.hasAllJobs ? Figure{durationText(lost), Tr::tr("nothing was stopped")}
                               : Figure{u"–"_s, Tr::tr("not all jobs are fetched")};
    const auto &[cause, most] =
        *std::ranges::max_element(runs.figures.timeLost, {}, [](const auto &entry) { return entry.second; });
    return {roughDurationText(lost),
            Tr::tr("%1: %2").arg(causeText(cause).toLower(), percentText(double(most.count()) / double(lost.count())))};
}

std::optional<Figure> coverageFigure(std::vector<CoveragePoint> points)
{
    std::erase_if(points, std::not_fn(&CoveragePoint::isComplete));
    if (points.empty())
        return std::nullopt;
    const CoveragePoint &latest = points.back();
    const CoveragePoint &first =
        *std::ranges::find(points, latest.entry.legs, [](const CoveragePoint &point) { return point.entry.legs; });
    Figure figure{latest.percent().text(),
                  &first == &latest ? Tr::tr("on %1").arg(latest.entry.branch)
                                    : Tr::tr("%1 since %2")
                                          .arg((latest.percent() - first.percent()).signedText(),
                                               dayText(toLocal(first.entry.time).date()))};
    // Coverage moves by single points, which a scale from zero would hide.
    const double floor = std::ranges::min(points, {}, &CoveragePoint::percent).percent().floored() - 2;
    for (const CoveragePoint &point : points)
        figure.course.push_back(point.percent().floored() - floor);
    return figure;
}

QString absenceText(const Absence &absence)
{
    const QString run = absence.run.label();
    if (absence.fewerJobs > 0)
        return Tr::tr("%1 has %Ln jobs fewer than the run before", nullptr, absence.fewerJobs).arg(run);
    if (!absence.firstMissed)
        return Tr::tr("%1 started no job").arg(run);
    QString jobs =
        Tr::tr("%1 (%2)").arg(shortened(absence.firstMissed->label(), 40), outcomeText(absence.firstMissed->outcome));
    if (absence.missed > 1)
        jobs = Tr::tr("%1 and %2 more").arg(jobs, numberText(absence.missed - 1));
    return Tr::tr("%1 has no result for %2").arg(run, jobs);
}

Summary missedRunsSummary(const MissedRuns &missed)
{
    QStringList absences;
    for (const QString &workflow : missed.overdueWorkflows)
        absences.append(Tr::tr("%1 is overdue").arg(workflow));
    std::ranges::transform(missed.absences, std::back_inserter(absences), absenceText);
    if (!absences.isEmpty())
        return {Tr::tr("Not everything ran."), printable(dotted(absences))};
    if (!missed.isKnown)
        return {{}, Tr::tr("Whether everything ran is not known yet: a workflow has no finished run with its jobs.")};
    return {Tr::tr("Everything ran."), Tr::tr("No schedule is overdue, and no job is missing from the latest runs.")};
}

} // namespace

HeadlineFigures headlineFigures(const Overview &overview)
{
    const Figures &all = overview.runs.figures;
    const PassCount results = all.results();
    HeadlineFigures figures{
        {results.rate() ? percentText(*results.rate()) : u"–"_s,
         Tr::tr("%1 of %Ln decided runs", nullptr, results.decided).arg(numberText(results.passed))},
        spreadFigure(all.durations, Tr::tr("no run has passed")),
        lossFigure(overview.runs),
        spreadFigure(all.allWaits(), Tr::tr("not known")),
        coverageFigure(overview.coverage)};
    for (const TrendPoint &point : overview.trends.points) {
        if (const std::optional<double> rate = point.results.rate())
            figures.passRate.course.push_back(*rate);
        if (point.median)
            figures.runTime.course.push_back(double(point.median->count()));
        if (point.medianQueue)
            figures.queueTime.course.push_back(double(point.medianQueue->count()));
        double &lost = figures.timeLost.course.emplace_back();
        for (const auto &[cause, time] : point.timeLost)
            lost += double(time.count());
    }
    return figures;
}

Summary missedRunsText(const Overview &overview)
{
    Summary summary = missedRunsSummary(missedRunsOf(overview));
    for (const auto &[scope, findings] : overview.projects) {
        const QString unjudged = unjudgedText(scope->state);
        const bool namesProject = overview.projects.size() > 1 && !unjudged.isEmpty();
        summary.detail = sentences(
            {summary.detail, namesProject ? Tr::tr("%1: %2").arg(scope->project().name, unjudged) : unjudged});
    }
    return summary;
}

QString stripNote(const WorkflowStrip &strip)
{
    return dotted({strip.projectName,
                   strip.branchCount == 1 ? strip.runs.back().run.branchLabel()
                                          : Tr::tr("%n branches", nullptr, strip.branchCount)});
}

} // namespace runboard
