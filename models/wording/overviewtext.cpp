#include "models/wording/overviewtext.h"

#include "models/analysis/findings/findings.h"
#include "models/analysis/overview/missedruns.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/wording/findingtext.h"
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

WorkflowRuns mainWorkflowOf(const Overview &overview)
{
    const WorkflowRuns *main = nullptr;
    for (const ProjectFindings &project : overview.projects) {
        const std::vector<WorkflowRuns> &own = project.scope->workflows;
        if (!own.empty() && (!main || own.front().runs.figures.runnerTime > main->runs.figures.runnerTime))
            main = &own.front();
    }
    return main ? *main : WorkflowRuns();
}

/// "2 new breakages, 1 old one and 3 failures that are not confirmed".
QString breakageCounts(const Overview &overview)
{
    int fresh = 0;
    int old = 0;
    int unconfirmed = 0;
    for (const auto &[scope, findings] : overview.projects) {
        for (const Finding &finding : findings) {
            if (finding.kind() == Finding::Kind::Broken)
                ++(!finding.confirmed ? unconfirmed : isOldBreakage(finding, scope->now) ? old : fresh);
        }
    }
    QStringList parts;
    if (fresh > 0)
        parts.append(Tr::tr("%n new breakages", nullptr, fresh));
    if (old > 0)
        parts.append(Tr::tr("%n old breakages", nullptr, old));
    if (unconfirmed > 0)
        parts.append(Tr::tr("%n unconfirmed failures", nullptr, unconfirmed));
    return listOf(parts);
}

QString lastGreenText(const std::optional<GreenCommit> &green)
{
    if (!green)
        return Tr::tr("No recent commit has passed everything.");
    const QString commit = Tr::tr("%1, of %2").arg(shortHash(green->commit), dayText(toLocal(green->time).date()));
    return green->excused.isEmpty()
        ? Tr::tr("The last commit on which everything passed is %1.").arg(commit)
        : Tr::tr("The last commit on which everything but %1 passed is %2.").arg(listOf(green->excused), commit);
}

QString absenceText(const Absence &absence)
{
    const QString run = absence.run.label();
    if (absence.fewerJobs > 0)
        return Tr::tr("%1 has %Ln jobs fewer than the run before", nullptr, absence.fewerJobs).arg(run);
    if (!absence.firstMissed)
        return Tr::tr("%1 started no job").arg(run);
    QString jobs = Tr::tr("%1 (%2)").arg(shortened(absence.firstMissed->shortLabel(), 60),
                                         outcomeText(absence.firstMissed->outcome));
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
        return {Tr::tr("Not everything ran."),
                printable(absences.size() > 2
                              ? dotted(absences.first(2) << Tr::tr("%n more gaps", nullptr, int(absences.size() - 2)))
                              : dotted(absences))};
    if (!missed.isKnown)
        return {{}, Tr::tr("Whether everything ran is not known yet: a workflow has no finished run with its jobs.")};
    return {Tr::tr("Everything ran."), Tr::tr("No schedule is overdue, and no job is missing from the latest runs.")};
}

} // namespace

HeadlineFigures headlineFigures(const Overview &overview)
{
    const Figures &all = overview.runs.figures;
    const WorkflowRuns main = mainWorkflowOf(overview);
    const bool hasWatchedRuns = main.runs.watched.results().decided > 0;
    const Figures &own = hasWatchedRuns ? main.runs.watched : main.runs.figures;
    const PassCount results = own.results();
    HeadlineFigures figures{{results.rate() ? percentText(*results.rate()) : u"–"_s,
                             (hasWatchedRuns ? Tr::tr("%1 of %Ln watched runs", nullptr, results.decided)
                                             : Tr::tr("%1 of %Ln decided runs", nullptr, results.decided))
                                 .arg(numberText(results.passed))},
                            spreadFigure(own.typicalDurations(), Tr::tr("no run has ended")),
                            lossFigure(overview.runs),
                            spreadFigure(all.allWaits(), Tr::tr("not known")),
                            coverageFigure(overview.coverage)};
    figures.passRate.subject = figures.runTime.subject = printable(main.workflow.name);
    if (own.durations.bars().empty() && !own.failedDurations.bars().empty())
        figures.runTime.remark = Tr::tr("of failed runs, as none passed");
    for (const TrendPoint &point : overview.mainTrends.points) {
        if (const std::optional<double> rate = point.results.rate();
            rate && results.decided == main.runs.figures.results().decided)
            figures.passRate.course.push_back(*rate);
        if (point.median)
            figures.runTime.course.push_back(double(point.median->count()));
    }
    for (const TrendPoint &point : overview.trends.points) {
        if (point.medianQueue)
            figures.queueTime.course.push_back(double(point.medianQueue->count()));
        double &lost = figures.timeLost.course.emplace_back();
        for (const auto &[cause, time] : point.timeLost)
            lost += double(time.count());
    }
    return figures;
}

Summary branchSummary(const Overview &overview)
{
    const bool isOfOneProject = overview.projects.size() == 1;
    QStringList red;
    QStringList unknown;
    for (const auto &[scope, findings] : overview.projects) {
        const ProjectState &state = scope->judged();
        for (const BranchState &branch : state.branches) {
            if (branch.isBroken())
                red.append(isOfOneProject ? branch.branch : state.project.name);
        }
        if (state.health(scope->now).outcome() == Outcome::Unknown && (isOfOneProject || !state.project.archived))
            unknown.append(state.project.name);
    }
    red.removeDuplicates();
    const Scope &first = *overview.projects.front().scope;
    const QString subject = isOfOneProject ? listOf(watchedBranches(first.judged().project)) : listOf(unknown);
    if (red.isEmpty() && !unknown.isEmpty())
        return {printable(Tr::tr("The state of %1 is not known.").arg(subject)),
                isOfOneProject ? doubtText(first.judged(), first.now) : QString()};
    if (red.isEmpty())
        return {isOfOneProject ? printable(Tr::tr("Everything is green on %1.").arg(subject))
                               : Tr::tr("Every project is green.")};

    const QString counts = breakageCounts(overview);
    const QString headline = Tr::tr("%1 are red", nullptr, int(red.size())).arg(listOf(red));
    const bool isOfMainBranch =
        isOfOneProject && red.contains(first.judged().project.defaultBranch) && !counts.isEmpty();
    return {printable(counts.isEmpty() ? Tr::tr("%1, in a workflow that is not in view.").arg(headline)
                                       : Tr::tr("%1: %2.").arg(headline, counts)),
            printable(isOfMainBranch ? lastGreenText(overview.lastGreen) : QString())};
}

QString foldText(FindingFold fold, int count, bool othersShow)
{
    if (fold.isKnown)
        return Tr::tr("%1 known").arg(numberText(count));
    const QString kind = findingKindText(fold.kind, fold.failedOnce ? 1 : 0).toLower();
    return (othersShow ? Tr::tr("%1 more %2") : Tr::tr("%1 %2")).arg(numberText(count), kind);
}

Summary missedRunsText(const Overview &overview)
{
    Summary summary = missedRunsSummary(missedRunsOf(overview));
    for (const auto &[scope, findings] : overview.projects) {
        const QString unjudged = unjudgedText(scope->judged());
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
