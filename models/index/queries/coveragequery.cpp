#include "models/index/queries/coveragequery.h"

#include "models/analysis/pulls/pullmembership.h"
#include "models/index/engine/conclusions.h"
#include "models/index/queries/pullquery.h"

namespace runboard::indexing {

namespace {

constexpr size_t recentCommits = 1000;
constexpr size_t olderCommitsSampled = 300;
constexpr size_t latestCoveragePoints = 100;

/// The default branch's figures. `query` says which.
std::vector<CommitCoverage> branchEntries(IndexedProject &project, store::RecordQuery query,
                                          std::optional<Time> *cutAt = nullptr)
{
    query.subject = project.project().defaultBranch;
    std::vector<CommitCoverage> entries = project.records<CommitCoverage>(query);
    const std::vector<BranchChecks> tips = project.records<BranchChecks>(query);
    if (cutAt && entries.size() == query.limit)
        *cutAt = entries.back().time + 1s;
    if (cutAt && tips.size() == query.limit)
        *cutAt = std::max(cutAt->value_or(Time()), tips.back().firstSeen + 1s);
    std::ranges::transform(tips, std::back_inserter(entries), statedCoverage);
    std::erase_if(entries, [&](const CommitCoverage &entry) { return cutAt && entry.time < *cutAt; });
    return entries;
}

std::vector<CoveragePoint> pointsOf(IndexedProject &project, std::vector<CommitCoverage> entries)
{
    Query run(project.sql(), "SELECT status, workflow FROM runs WHERE project = ? AND remote_id = ?");
    return coverageHistory(std::move(entries), [&](const RunId &id) {
        return !run.with(project.id(), id.value).nextRow() || Outcome(run.integer()) == Outcome::Passed
            || !project.project().follows(project.textOf(run.integer()));
    });
}

RecentCoverage recentCoverage(IndexedProject &project)
{
    return conclusion<RecentCoverage>(project, {}, {}, [&] {
        RecentCoverage recent;
        recent.points = pointsOf(project, branchEntries(project, {.limit = recentCommits}, &recent.reachesBackTo));
        return recent;
    });
}

std::vector<Finding> dropsIn(const RecentCoverage &recent, const Project &project)
{
    return coverageDrops(recent.points, Percent::of(project.preferences.coverage.smallestDrop));
}

/// Taking every so many of `recent` spaces them as far apart as the `sampled` ones, so that a chart keeps one scale.
size_t strideToMatch(const std::vector<CommitCoverage> &sampled, const std::vector<CoveragePoint> &recent)
{
    if (recent.empty())
        return 1;
    const auto [first, last] = std::ranges::minmax(sampled, {}, &CommitCoverage::time);
    const Seconds sampledGap = (last.time - first.time) / std::ssize(sampled);
    const Seconds recentGap = (recent.back().entry.time - recent.front().entry.time) / std::ssize(recent);
    return size_t(std::max<qint64>(1, sampledGap / std::max(recentGap, 1s)));
}

/// From the commit before the period, which a drop at its first point is compared with.
Time startOfComparisons(IndexedProject &project, const Filter &filter)
{
    if (!filter.since)
        return Time::min();
    const std::vector<CoveragePoint> points = recentCoverage(project).points;
    auto first = std::ranges::lower_bound(points, *filter.since, {},
                                          [](const CoveragePoint &point) { return point.entry.time; });
    if (first == points.end())
        first -= qsizetype(std::min(points.size(), latestCoveragePoints));
    return points.empty() ? *filter.since : std::min(*filter.since, (first - int(first != points.begin()))->entry.time);
}

} // namespace

CoverageRecords coverageRecords(IndexedProject &project)
{
    const auto find = [&project](CoverageSource source, const QString &commit) {
        return project.record<CommitCoverage>({.key = store::coverageKey(source, commit)});
    };
    const auto nearestEarlier = [&project](CoverageSource source, const QString &branch, Time time) {
        std::optional<CommitCoverage> nearest;
        must(store::forEachRecord<CommitCoverage>(project.store(), project.project(),
                                                  {.subject = branch, .time = {Time::min(), time}},
                                                  [&](CommitCoverage entry) {
                                                      if (entry.source == source)
                                                          nearest = std::move(entry);
                                                      return !nearest;
                                                  }));
        return nearest;
    };
    const auto firstBuilt = [&project](const QString &commit) {
        const std::vector<Run> runs = must(project.storedRuns().runs({.commit = commit}));
        return runs.empty() ? std::nullopt : std::optional(runs.back().created);
    };
    return {find, nearestEarlier, firstBuilt};
}

std::vector<Finding> recentCoverageDrops(IndexedProject &project)
{
    return dropsIn(recentCoverage(project), project.project());
}

CoverageTrend coverageTrend(IndexedProject &project, const Filter &filter, Points points)
{
    RecentCoverage recent = recentCoverage(project);
    const std::vector<Finding> drops = dropsIn(recent, project.project());
    CoverageTrend trend{std::move(recent.points)};
    if (!drops.empty() && drops.front().when >= filter.since)
        trend.latestDrop = drops.front().firstBad;

    if (recent.reachesBackTo && filter.since < recent.reachesBackTo) {
        const bool samples = points == Points::Sampled;
        std::vector<CommitCoverage> entries =
            branchEntries(project,
                          {.time = {samples ? filter.since.value_or(Time::min()) : Time::min(), *recent.reachesBackTo},
                           .sample = samples ? olderCommitsSampled : SIZE_MAX});
        trend.isSampled = samples && entries.size() >= olderCommitsSampled / 2;
        const size_t stride = trend.isSampled ? strideToMatch(entries, trend.points) : 1;
        for (size_t index = 0; index < trend.points.size(); ++index) {
            if ((trend.points.size() - 1 - index) % stride == 0 || trend.points[index].entry.commit == trend.latestDrop)
                entries.push_back(trend.points[index].entry);
        }
        trend.points = pointsOf(project, std::move(entries));
    }

    auto first = std::ranges::find_if(trend.points,
                                      [&](const CoveragePoint &point) { return point.entry.time >= filter.since; });
    if (first == trend.points.end())
        first -= qsizetype(std::min(trend.points.size(), latestCoveragePoints));
    trend.points.erase(trend.points.begin(), first);
    return trend;
}

CoverageChoices coverageChoices(IndexedProject &project, const Filter &filter, std::optional<qint64> wanted)
{
    constexpr size_t otherCommitsOffered = 200;
    constexpr size_t pullsOffered = 60;
    CoverageChoices choices{coverageTrend(project, filter, Points::Sampled)};

    const Time start = startOfComparisons(project, filter);
    choices.measured = project.records<CommitCoverage>({.time = {start, Time::max()}, .limit = otherCommitsOffered});
    for (const std::vector<CoveragePoint> &points : {choices.trend.points, recentCoverage(project).points}) {
        for (const CoveragePoint &point : points)
            choices.measured.push_back(point.entry);
    }
    std::erase_if(choices.measured, [&](const CommitCoverage &entry) { return !entry.coverage || entry.time < start; });
    const auto order = [](const CommitCoverage &entry) { return std::tie(entry.time, entry.commit, entry.source); };
    std::ranges::sort(choices.measured, std::greater(), order);
    choices.measured.erase(std::ranges::unique(choices.measured, {}, order).begin(), choices.measured.end());

    std::vector<qint64> numbers = pullNumbers(project, filter, {}, pullsOffered);
    if (wanted && std::ranges::count(numbers, *wanted) == 0)
        numbers.push_back(*wanted);
    for (const qint64 number : numbers) {
        const std::optional<PullRequest> pull = project.record<PullRequest>({.key = QString::number(number)});
        std::optional<PullCoverage> coverage = pull ? pullCoverage(*pull, coverageRecords(project)) : std::nullopt;
        if (!coverage)
            continue;
        const auto failed = [&](const Run &run) {
            return isFailure(run.status.outcome) && !isOfBranch(run, pull->baseBranch);
        };
        coverage->mayBeCutShort = coverage->diff.change()
            && std::ranges::any_of(must(project.storedRuns().runs({.commit = pull->head})), failed);
        choices.pulls.emplace_back(*pull, std::move(*coverage));
    }
    return choices;
}

QStringList coverageProblems(IndexedProject &project, const Filter &filter)
{
    constexpr qsizetype mostProblems = 3;
    QStringList problems;
    if (!project.record<CommitCoverage>({.isPending = true}))
        return problems;
    for (const CommitCoverage &entry : project.records<CommitCoverage>(
             {.time = {startOfComparisons(project, filter), Time::max()}, .isPending = true, .limit = 100}))
        problems += entry.problems;
    problems.removeDuplicates();
    return problems.mid(0, mostProblems);
}

} // namespace runboard::indexing
