#include "models/topics/coverage/coverage.h"

#include "models/topics/coverage/difftable.h"

namespace runboard {

namespace {

constexpr size_t mostCoveragePoints = 500;

Value percentValue(std::optional<Percent> percent)
{
    return percent ? Value(percent->floored()) : Value();
}

Value totalsValue(const std::optional<Coverage> &coverage)
{
    if (!coverage)
        return {};
    const auto count = [&](auto part) {
        return coverage->counts ? Value(std::invoke(part, *coverage->counts)) : Value();
    };
    return Members{{"percent", percentValue(coverage->percent)}, {"files", count(&CoverageCounts::files)},
                   {"lines", count(&CoverageCounts::lines)},     {"hits", count(&CoverageCounts::hits)},
                   {"misses", count(&CoverageCounts::misses)},   {"partials", count(&CoverageCounts::partials)}};
}

Members fileMembers(const FileComparison &file)
{
    return {{"path", file.path},
            {"base", totalsValue(Coverage::of(file.base))},
            {"head", totalsValue(Coverage::of(file.head))},
            {"patch", totalsValue(Coverage::of(file.patch))},
            {"uncovered", Value::listOf(file.uncoveredLines(), std::identity())},
            {"indirect", Value::listOf(file.indirect, &IndirectChange::line)}};
}

Members pointMembers(const CoveragePoint &point)
{
    return {{"commit", point.entry.commit},
            {"time", point.entry.time},
            {"source", coverageSourceKey(point.entry.source)},
            {"complete", point.isComplete()},
            {"totals", totalsValue(point.entry.coverage)}};
}

} // namespace

Members coverageMembers(const CoverageDiff &diff)
{
    // In the order of the enum.
    constexpr std::array bases{"", "merge-base", "base-commit", "earlier-run"};
    return {
        {"base", totalsValue(diff.base)},
        {"head", totalsValue(diff.head)},
        {"patch", totalsValue(diff.patch)},
        {"change", percentValue(diff.change())},
        {"complete", diff.isComplete()},
        {"text", diff.text()},
        {"source", coverageSourceKey(diff.source)},
        {"basis", QString::fromLatin1(bases.at(size_t(diff.basis)))},
        {"base_commit", diff.baseCommit},
        {"head_commit", diff.headCommit},
        {"base_legs", diff.baseLegs},
        {"head_legs", diff.headLegs},
        {"notes", diff.notes},
    };
}

Members comparisonMembers(const CoverageComparison &comparison)
{
    return coverageMembers(comparison.totals)
        + Members{{"files", Value::listOf(comparison.files, fileMembers)}, {"unsettled", comparison.unsettled}};
}

Result<Answer> coverageAnswer(Index &index, const Question &question)
{
    return index.coverageTrend(question.scope()).map([](const CoverageTrend &trend) {
        Answer answer{.members = {{"coverage_trend", Value::listOf(trend.points, pointMembers)}}};
        if (trend.points.empty())
            return answer;
        const CoveragePoint &latest = trend.points.back();

        answer.more.say({Tr::tr("%1 at %2: %3.")
                             .arg(latest.entry.branch, shortHash(latest.entry.commit), coveragePointText(latest)),
                         Tr::tr("From %1.").arg(coverageSourceText(latest.entry.source))});
        answer.more.blocks.emplace_back(
            block::Charts{{Tr::tr("Coverage of %1").arg(latest.entry.branch), coverageChart(trend)}});
        return answer;
    });
}

ChartData coverageChart(const CoverageTrend &trend)
{
    ChartData data{.unit = ChartData::Unit::Percent};
    if (trend.points.empty())
        return data;
    data.series.push_back({Tr::tr("from %1").arg(coverageSourceText(trend.points.front().entry.source)), Tone::Good});
    for (int index = 0; index < int(std::min(trend.points.size(), mostCoveragePoints)); ++index) {
        const CoveragePoint &point = trend.points[coveragePointAt(index, trend.points.size())];
        data.labels.append(dayText(toLocal(point.entry.time).date()));
        data.remarks.append(dotted({point.isComplete() ? QString() : coveragePointText(point),
                                    shortHash(point.entry.commit), point.entry.title}));
        data.series.front().values.push_back(point.isComplete() ? std::optional<double>(point.percent().floored())
                                                                : std::nullopt);
        if (trend.latestDrop == point.entry.commit)
            data.marker = {index, Tr::tr("drop at %1").arg(shortHash(point.entry.commit))};
    }
    return data;
}

size_t coveragePointAt(int point, size_t count)
{
    return count <= mostCoveragePoints ? size_t(point) : size_t(point) * (count - 1) / (mostCoveragePoints - 1);
}

} // namespace runboard
