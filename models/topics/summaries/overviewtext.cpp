#include "models/topics/summaries/overviewtext.h"

#include "models/analysis/overview/attention.h"
#include "models/analysis/overview/missedruns.h"
#include "models/domain/projects/watched.h"
#include "models/topics/output/document.h"
#include "models/topics/projects/statetext.h"

namespace runboard {

namespace {

HeadlineFigure spreadFigure(const Histogram &values, const QString &whenNone)
{
    if (values.bars().empty())
        return {u"–"_s, whenNone};
    return {durationText(*values.median()), Tr::tr("p95 %1").arg(durationText(*values.percentile(95)))};
}

/// In jobs that were stopped, and in running flaky ones again.
HeadlineFigure lossFigure(const Overview &overview)
{
    const Seconds stopped = overview.runs.figures.totalTimeLost();
    Seconds rerun{};
    for (const ProjectFindings &project : overview.projects) {
        for (const Finding &finding : project.findings) {
            if (const auto *flake = std::get_if<Flake>(&finding.facts))
                rerun += flake->rerunTime;
        }
    }
    if (stopped + rerun == 0s)
        return overview.runs.hasAllJobs ? HeadlineFigure{durationText(0s), Tr::tr("nothing was stopped")}
                                        : HeadlineFigure{u"–"_s, Tr::tr("not all jobs are fetched")};
    return {roughDurationText(stopped + rerun),
            dotted({stopped > 0s ? Tr::tr("%1 stopped").arg(roughDurationText(stopped)) : QString(),
                    rerun > 0s ? Tr::tr("%1 in re-runs").arg(roughDurationText(rerun)) : QString()})};
}

std::optional<HeadlineFigure> coverageFigure(std::vector<CoveragePoint> points)
{
    std::erase_if(points, std::not_fn(&CoveragePoint::isComplete));
    if (points.empty())
        return std::nullopt;
    const CoveragePoint &latest = points.back();
    const CoveragePoint &first =
        *std::ranges::find(points, latest.entry.legs, [](const CoveragePoint &point) { return point.entry.legs; });
    HeadlineFigure figure{latest.percent().text(),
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

/// "2 breakages since 5 Dec, 1 from before and 3 unconfirmed failures".
QString breakageCounts(const Overview &overview)
{
    int fresh = 0;
    int old = 0;
    int unconfirmed = 0;
    for (const auto &[scope, findings] : overview.projects) {
        for (const Finding &finding : findings) {
            if (finding.kind() != Finding::Kind::Broken)
                continue;
            if (finding.confirmed)
                ++(isFromBefore(finding, *scope) ? old : fresh);
            else
                ++unconfirmed;
        }
    }
    const std::optional<TimeRange> period = overview.projects.front().scope->period();
    const QString day = period ? dayText(toLocal(period->from).date()) : QString();
    QStringList parts;
    if (fresh > 0)
        parts.append(period ? Tr::tr("%n breakages since %1", nullptr, fresh).arg(day)
                            : Tr::tr("%n new breakages", nullptr, fresh));
    if (old > 0)
        parts.append(period && fresh == 0 ? Tr::tr("%n breakages from before %1", nullptr, old).arg(day)
                                          : Tr::tr("%n older breakages", nullptr, old));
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
                              ? dotted(absences.first(2) << Tr::tr("and %1 more").arg(numberText(absences.size() - 2)))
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
    const Figures &own = main.runs.watched.results().decided > 0 ? main.runs.watched : main.runs.figures;
    const bool hasWatchedRuns = overview.runs.watched.results().decided > 0;
    const PassCount results = (hasWatchedRuns ? overview.runs.watched : all).results();
    HeadlineFigures figures{{results.rate() ? percentText(*results.rate()) : u"–"_s,
                             (hasWatchedRuns ? Tr::tr("%1 of %Ln watched runs", nullptr, results.decided)
                                             : Tr::tr("%1 of %Ln finished runs", nullptr, results.decided))
                                 .arg(numberText(results.passed))},
                            spreadFigure(own.typicalDurations(), Tr::tr("no run has ended")),
                            lossFigure(overview),
                            spreadFigure(all.allWaits(), Tr::tr("not known")),
                            coverageFigure(overview.coverage)};
    figures.passRate.subject = overview.workflows.size() > 1 ? Tr::tr("all workflows") : QString();
    figures.runTime.subject = printable(main.workflow.name);
    if (own.durations.bars().empty() && !own.failedDurations.bars().empty())
        figures.runTime.remark = Tr::tr("of failed runs, as none passed");
    for (const TrendPoint &point : overview.mainTrends.points) {

        if (point.median)
            figures.runTime.course.push_back(double(point.median->count()));
    }
    for (const TrendPoint &point : overview.trends.points) {
        if (const std::optional<double> rate = point.results.rate(); rate && results.decided == all.results().decided)
            figures.passRate.course.push_back(*rate);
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
    QStringList failingElsewhere;
    for (const Check &check : overview.tip.checks) {
        if (isFailure(check.status.outcome))
            failingElsewhere.append(check.name);
    }
    if (red.isEmpty() && !failingElsewhere.isEmpty())
        return {printable(Tr::tr("The workflows pass on %1, but other services report a failure: %2.")
                              .arg(subject, listOf(failingElsewhere)))};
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

Summary commitHistorySummary(const CommitHistory &history, const Scope &scope)
{
    const ProjectState &state = scope.judged();
    if (history.commits.empty())
        return {Tr::tr("%1 has no runs in this period.").arg(history.branch)};
    const auto isRed = [&](const BranchState &each) { return each.branch == history.branch && each.isBroken(); };
    if (std::ranges::none_of(state.branches, isRed)) {
        if (state.health(scope.now).outcome() == Outcome::Unknown)
            return {Tr::tr("The state of %1 is not known.").arg(history.branch), doubtText(state, scope.now)};
        return {Tr::tr("No failure stands on %1.").arg(history.branch), unjudgedText(state)};
    }
    const auto green =
        std::ranges::find(history.commits, history.lastGreen.value_or(GreenCommit()).commit, &BranchCommit::id);
    const bool isCounted = green != history.commits.end() && green != history.commits.begin();
    return {isCounted ? Tr::tr("%1 has been red for %n commits.", nullptr, int(green - history.commits.begin()))
                            .arg(history.branch)
                      : Tr::tr("%1 is red.").arg(history.branch),
            lastGreenText(history.lastGreen)};
}

} // namespace runboard
