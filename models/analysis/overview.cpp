#include "models/analysis/overview.h"

#include "models/analysis/attendance.h"
#include "models/domain/text.h"

#include <ranges>

namespace runboard {
namespace {

void addStrips(const Board &board, bool namesProject, std::vector<WorkflowStrip> &strips)
{
    std::map<QString, std::vector<RunPtr>> byWorkflow;
    for (const RunPtr &run : std::views::reverse(board.runs))
        byWorkflow[run->run.workflowId].push_back(run);

    const auto isUnwatched = [&](const RunPtr &run) { return !isWatched(run->run, board.project()); };
    for (auto &[id, runs] : byWorkflow) {
        const bool onlyWatched = !std::ranges::all_of(runs, isUnwatched);
        if (onlyWatched)
            std::erase_if(runs, isUnwatched);
        WorkflowStrip strip{board.project().id, id, runs.back()->run.workflow};
        QStringList branches;
        std::vector<Seconds> durations;
        for (const RunPtr &run : runs) {
            branches.append(run->run.branchLabel());
            strip.results.add(run->outcome);
            if (isDecided(run->outcome) || !isDecided(strip.outcome))
                strip.outcome = run->outcome;
            if (run->outcome == Outcome::Passed && run->duration)
                durations.push_back(*run->duration);
        }
        branches.removeDuplicates();
        if (onlyWatched && board.state.failingWorkflows.contains(strip.name))
            strip.outcome = Outcome::Failed;
        strip.note =
            dotted({namesProject ? board.project().name : QString(),
                    branches.size() == 1 ? branches.first() : Tr::tr("%n branches", nullptr, int(branches.size()))});
        strip.median = median(durations);
        strip.runs.assign(runs.end() - qsizetype(std::min(runs.size(), runsInAStrip)), runs.end());
        strips.push_back(std::move(strip));
    }
}

Figure spreadFigure(const std::vector<Seconds> &values, const QString &whenNone)
{
    if (values.empty())
        return {u"–"_s, whenNone};
    return {durationText(*median(values)), Tr::tr("p95 %1").arg(durationText(*percentile(values, 95)))};
}

Figure lossFigure(const std::vector<CancellationGroup> &groups, bool isComplete)
{
    Seconds lost{};
    for (const CancellationGroup &group : groups)
        lost += group.total.timeLost;
    if (lost == 0s)
        return isComplete ? Figure{durationText(lost), Tr::tr("nothing was stopped")}
                          : Figure{u"–"_s, Tr::tr("not all jobs are fetched")};
    const Stoppage &most = groups.front().total;
    return {roughDurationText(lost),
            Tr::tr("%1: %2").arg(causeText(most.cause).toLower(),
                                 percentText(double(most.timeLost.count()) / double(lost.count())))};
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

void addCourses(Overview &overview, const Trends &trends)
{
    for (const TrendPoint &point : trends.points) {
        if (const std::optional<double> rate = point.results.rate())
            overview.passRate.course.push_back(*rate);
        if (point.median)
            overview.runTime.course.push_back(double(point.median->count()));
        if (point.medianQueue)
            overview.queueTime.course.push_back(double(point.medianQueue->count()));
        double &lost = overview.timeLost.course.emplace_back();
        for (const auto &[cause, time] : point.timeLost)
            lost += double(time.count());
    }
}

} // namespace

Overview overviewOf(std::span<const BoardPtr> boards)
{
    Overview overview;
    std::vector<RunPtr> runs;
    for (const BoardPtr &board : boards) {
        // One project's old runs would skew the figures of all.
        if (!board->beyondPeriod || boards.size() == 1)
            std::ranges::copy(board->runs, std::back_inserter(runs));
        addStrips(*board, boards.size() > 1, overview.workflows);
    }
    std::ranges::stable_sort(runs, std::greater(), [](const RunPtr &run) { return run->run.created; });
    std::ranges::stable_sort(overview.workflows, {}, [](const WorkflowStrip &strip) {
        return std::pair(!isFailure(strip.outcome), strip.name.toLower());
    });

    if (std::ranges::any_of(boards, &Board::isFirstLook)) {
        overview.passRate = overview.runTime = overview.queueTime = overview.timeLost = {u"…"_s};
        return overview;
    }

    overview.attendance = attendanceOf(boards, overview.workflows);
    for (const BoardPtr &board : boards) {
        if (const QString unjudged = board->state.unjudgedText(); !unjudged.isEmpty())
            overview.unjudged.append(boards.size() > 1 ? Tr::tr("%1: %2").arg(board->project().name, unjudged)
                                                       : unjudged);
    }
    PassCount results;
    std::vector<Seconds> durations;
    std::vector<Seconds> waits;
    for (const RunPtr &run : runs) {
        results.add(run->outcome);
        if (run->outcome == Outcome::Passed && run->duration)
            durations.push_back(*run->duration);
        for (const Execution &job : run->executions) {
            if (job.queueTime)
                waits.push_back(*job.queueTime);
        }
    }
    overview.passRate = {results.rate() ? percentText(*results.rate()) : u"–"_s,
                         Tr::tr("%1 of %Ln decided run(s)", nullptr, results.decided).arg(numberText(results.passed))};
    overview.runTime = spreadFigure(durations, Tr::tr("no run has passed"));
    overview.queueTime = spreadFigure(waits, Tr::tr("not known"));
    overview.timeLost = lossFigure(boards.size() == 1 ? boards.front()->cancellations : groupCancellations(runs),
                                   std::ranges::all_of(runs, &ExplainedRun::hasAllJobs));
    addCourses(overview, computeTrends(runs, std::nullopt));
    if (boards.size() == 1)
        overview.coverage = coverageFigure(boards.front()->forge.coverage);
    return overview;
}

} // namespace runboard
