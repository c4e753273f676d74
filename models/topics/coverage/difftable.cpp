#include "models/topics/coverage/difftable.h"

#include "models/domain/base/text.h"

namespace runboard {
namespace {

using Trend = DiffMeasure::Trend;

Trend trendOf(qint64 gain)
{
    if (gain > 0)
        return Trend::Better;
    return gain < 0 ? Trend::Worse : Trend::None;
}

/// `goodness` is 1 where more is better, -1 where it is worse, and 0 where it is neither.
DiffMeasure countMeasure(const CoverageDiff &diff, const QString &name, int goodness,
                         const std::function<qint64(const CoverageCounts &)> &countOf)
{
    const auto count = [&](const std::optional<Coverage> &side) {
        return side && side->counts ? std::optional(countOf(*side->counts)) : std::nullopt;
    };
    const auto text = [&](const std::optional<Coverage> &side) {
        return count(side) ? numberText(*count(side)) : u"?"_s;
    };
    DiffMeasure measure{name, text(diff.base), text(diff.head), {}, count(diff.patch) ? text(diff.patch) : QString()};
    if (const qint64 change = count(diff.head).value_or(0) - count(diff.base).value_or(0);
        change != 0 && count(diff.base) && count(diff.head) && diff.isComplete()) {
        measure.change = (change > 0 ? u"+"_s : QString()) + numberText(change);
        measure.trend = trendOf(change * goodness);
    }
    return measure;
}

} // namespace

std::vector<DiffMeasure> diffTable(const CoverageDiff &diff)
{
    const auto text = [](const std::optional<Coverage> &side) { return side ? side->percent.text() : u"?"_s; };
    const std::optional<Percent> change = diff.change();
    std::vector<DiffMeasure> table{{Tr::tr("Coverage"), text(diff.base), text(diff.head),
                                    change                  ? change->signedText()
                                        : diff.isComplete() ? QString()
                                                            : Tr::tr("incomplete"),
                                    diff.patch ? text(diff.patch) : QString(),
                                    trendOf(qRound64(change.value_or(Percent()).floored() * 100))}};
    if (!diff.head || !diff.head->counts)
        return table;
    table.push_back(countMeasure(diff, Tr::tr("Files"), 0, &CoverageCounts::files));
    table.push_back(countMeasure(diff, Tr::tr("Lines"), 0, &CoverageCounts::lines));
    table.push_back(countMeasure(diff, Tr::tr("Hits"), 1, &CoverageCounts::hits));
    table.push_back(countMeasure(diff, Tr::tr("Misses"), -1, &CoverageCounts::misses));
    table.push_back(countMeasure(diff, Tr::tr("Partials"), -1, &CoverageCounts::partials));
    return table;
}

QString lineRangesText(const std::vector<int> &lines)
{
    QStringList ranges;
    for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
        while (last + 1 < lines.size() && lines[last + 1] == lines[last] + 1)
            ++last;
        ranges.append(first == last ? QString::number(lines[first]) : u"%1–%2"_s.arg(lines[first]).arg(lines[last]));
    }
    return ranges.join(u", ");
}

QString lineStateText(std::optional<LineState> state)
{
    if (!state)
        return Tr::tr("untracked");
    if (state == LineState::Hit)
        return Tr::tr("covered");
    return state == LineState::Miss ? Tr::tr("missed") : Tr::tr("partial");
}

std::vector<IndirectSpan> indirectSpans(const FileComparison &file)
{
    std::vector<IndirectSpan> spans;
    for (const auto &[line, before, after] : file.indirect) {
        const QString text = u"%1 → %2"_s.arg(lineStateText(before), lineStateText(after));
        const auto known = std::ranges::find(spans, text, &IndirectSpan::text);
        const bool isBetter = after ? after == LineState::Hit || before == LineState::Miss : before != LineState::Hit;
        (known == spans.end() ? spans.emplace_back(IndirectSpan{{}, text, isBetter}) : *known).lines.push_back(line);
    }
    return spans;
}

std::optional<Percent> changeBetween(const CoverageCounts &base, const CoverageCounts &head)
{
    return CoverageDiff{.base = Coverage::of(base), .head = Coverage::of(head)}.change();
}

QString coveragePointText(const CoveragePoint &point)
{
    return point.isComplete() ? point.percent().text() : incompleteText(point.entry.legs, point.expectedLegs);
}

} // namespace runboard
