#include "models/analysis/coverage/history.h"

#include "models/formats/coverage/coveragewords.h"

#include <ranges>

namespace runboard {
namespace {

/// So many passing commits in a row without a leg mean that it was removed, not that it failed.
constexpr size_t commitsThatSetANorm = 5;
/// A source that is this far behind another has been given up.
constexpr Days abandonedAfter(7);

std::vector<CommitCoverage> entriesOfBestSource(std::vector<CommitCoverage> all)
{
    std::map<CoverageSource, std::vector<CommitCoverage>> bySource;
    Time latest;
    for (CommitCoverage &entry : all) {
        if (entry.coverage) {
            latest = std::max(latest, entry.time);
            bySource[entry.source].push_back(std::move(entry));
        }
    }
    for (auto &[source, entries] : bySource) {
        std::ranges::sort(entries, {}, [](const CommitCoverage &entry) { return std::tie(entry.time, entry.commit); });
        if (latest - entries.back().time < abandonedAfter)
            return std::move(entries);
    }
    return {};
}

void markIncomplete(std::span<CoveragePoint> points)
{
    QStringList previous;
    // Those of the last two complete points: a leg that came only once is not expected again.
    QStringList expected;
    for (size_t index = 0; index < points.size(); ++index) {
        const QStringList &legs = points[index].entry.legs;
        const std::span next = points.subspan(index, std::min(commitsThatSetANorm, points.size() - index));
        const bool setsNorm =
            next.size() == commitsThatSetANorm && std::ranges::all_of(next, [&](const CoveragePoint &point) {
                return point.runsPassed && point.entry.legs == legs;
            });
        if (legs.size() < expected.size() && std::ranges::includes(expected, legs) && !setsNorm) {
            points[index].expectedLegs = expected;
            continue;
        }
        expected = legs;
        if (index > 0)
            expected.removeIf([&](const QString &leg) { return !previous.contains(leg); });
        previous = legs;
    }
}

Finding dropFinding(const CoveragePoint &before, const CoveragePoint &after, const CoveragePoint &latest)
{
    const CommitCoverage &entry = after.entry;
    return {.facts = CoverageDrop{before.percent(), after.percent(), latest.percent(), entry.source},
            .key = QStringList{findingKindKey(Finding::Kind::Coverage), entry.branch, entry.commit}.join(u'/'),
            .branch = entry.branch,
            .firstBad = entry.commit,
            .lastGood = before.entry.commit,
            .count = 1,
            .when = entry.time,
            .lastGoodAt = before.entry.time};
}

} // namespace

CommitCoverage statedCoverage(const BranchChecks &tip)
{
    return {.source = CoverageSource::Status,
            .commit = tip.commit,
            .branch = tip.branch,
            .time = tip.firstSeen,
            .coverage = coverageInChecks(tip.checks).value_or(CoverageDiff()).head};
}

std::vector<CoveragePoint> coverageHistory(std::vector<CommitCoverage> entries,
                                           const std::function<bool(const RunId &)> &hasPassed)
{
    std::vector<CoveragePoint> points;
    for (CommitCoverage &entry : entriesOfBestSource(std::move(entries))) {
        const bool runsPassed = !entry.ciFailed && std::ranges::all_of(entry.runs, hasPassed);
        points.push_back({std::move(entry), {}, runsPassed});
    }
    markIncomplete(points);
    return points;
}

std::vector<Finding> coverageDrops(std::span<const CoveragePoint> history, Percent smallest)
{
    std::vector<Finding> drops;
    const CoveragePoint *latest = nullptr;
    const CoveragePoint *after = nullptr;
    for (const CoveragePoint &point : std::views::reverse(history)) {
        if (!point.isComplete() || !point.runsPassed)
            continue;
        if (!latest)
            latest = &point;
        if (point.entry.legs != latest->entry.legs)
            continue;
        const auto liesBelow = [&](const CoveragePoint *later) {
            return point.percent() > later->percent() && point.percent() - later->percent() >= smallest;
        };
        if (after && liesBelow(after) && liesBelow(latest))
            drops.push_back(dropFinding(point, *after, *latest));
        after = &point;
    }
    return drops;
}

} // namespace runboard
