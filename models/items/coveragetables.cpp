#include "models/items/coveragetables.h"

#include "models/domain/base/text.h"
#include "models/wording/difftable.h"

namespace runboard::tables {
namespace {

constexpr int deepestFolder = 40;

struct FolderNode
{
    CellTable::Entry entry;
    CoverageCounts base;
    CoverageCounts head;
    CoverageCounts patch;
    bool isTouched = false;
    std::optional<Percent> change;

    auto rank() const
    {
        const qint64 units = change.value_or(Percent()).units;
        return std::tuple(units == 0, units < 0 ? 0 : 1, -std::abs(units), !isTouched);
    }
};

Cell shareCell(const CoverageCounts &counts)
{
    const std::optional<Coverage> coverage = Coverage::of(counts);
    if (!coverage)
        return {.value = -1.0};
    return {.text = coverage->percent.text(),
            .value = coverage->percent.floored(),
            .toolTip = Tr::tr("%1 covered, %2 missed, %3 partial")
                           .arg(numberText(counts.hits), numberText(counts.misses), numberText(counts.partials))};
}

void addCounts(FolderNode &node, std::span<const FileComparison> files, bool comparable)
{
    for (const FileComparison &file : files) {
        node.base += file.base;
        node.head += file.head;
        node.patch += file.patch;
        node.isTouched = node.isTouched || !file.diff.empty();
    }
    if (comparable)
        node.change = changeBetween(node.base, node.head);
    Cell change = node.change.value_or(Percent()).units == 0 ? Cell{.value = 0.0} : changeCell(node.change);
    if (comparable && !node.change)
        change = {.text = node.head.files > 0 ? Tr::tr("new") : Tr::tr("gone"), .value = 0.0, .tone = Tone::Quiet};
    node.entry.cells << shareCell(node.head) << change << shareCell(node.patch);
}

/// `files` are sorted by path, and share its first `start` characters.
CellTable::Entries entriesBelow(std::span<const FileComparison> files, qsizetype start, bool comparable, int depth)
{
    std::vector<FolderNode> nodes;
    while (!files.empty()) {
        const QString &path = files.front().path;
        qsizetype slash = depth < deepestFolder ? path.indexOf(u'/', start) : -1;
        const QString folder = path.left(slash + 1);
        const auto end = slash < 0
            ? files.begin() + 1
            : std::ranges::find_if_not(files, [&](const FileComparison &file) { return file.path.startsWith(folder); });
        const std::span own(files.begin(), end);
        // A folder that holds nothing but another is shown as one with it.
        for (qsizetype next = slash; next >= 0 && own.back().path.startsWith(path.first(next + 1));
             next = path.indexOf(u'/', next + 1))
            slash = next;

        FolderNode &node = nodes.emplace_back();
        node.entry.key = slash < 0 ? path : path.first(slash + 1);
        node.entry.cells = {{.text = node.entry.key.sliced(start), .toolTip = node.entry.key}};
        addCounts(node, own, comparable);
        if (slash >= 0)
            node.entry.children = entriesBelow(own, slash + 1, comparable, depth + 1);
        files = files.subspan(own.size());
    }
    std::ranges::stable_sort(nodes, {}, &FolderNode::rank);
    CellTable::Entries entries;
    for (FolderNode &node : nodes)
        entries.push_back(std::move(node.entry));
    return entries;
}

} // namespace

Cell changeCell(std::optional<Percent> change)
{
    if (!change)
        return {};
    const double shown = change->floored();
    return {.text = change->signedText(),
            .value = shown,
            .tone = shown > 0 ? Tone::Good
                : shown < 0   ? Tone::Bad
                              : Tone::Plain};
}

QList<KeyedTreeModel::Column> totalsColumns()
{
    QList<KeyedTreeModel::Column> columns{{}};
    for (const DiffMeasure &measure : diffTable({.head = Coverage{{}, CoverageCounts()}}))
        columns.append({measure.name, Qt::AlignRight});
    return columns;
}

CellTable::Entries totalsEntries(const CoverageDiff &diff)
{
    const std::vector<DiffMeasure> table = diffTable(diff);
    CellTable::Entries entries;
    const auto add = [&](const QString &name, const QString &note, QString DiffMeasure::*side) {
        CellTable::Entry &entry = entries.emplace_back(CellTable::Entry{name, {{.text = name, .note = note}}});
        for (const DiffMeasure &measure : table) {
            using enum DiffMeasure::Trend;
            const auto trend = side == &DiffMeasure::change ? measure.trend : None;
            entry.cells.append({.text = measure.*side,
                                .tone = trend == Better ? Tone::Good
                                    : trend == Worse    ? Tone::Bad
                                                        : Tone::Plain});
        }
    };
    if (diff.base)
        add(Tr::tr("Base"), shortHash(diff.baseCommit), &DiffMeasure::base);
    if (diff.head)
        add(Tr::tr("Head"), shortHash(diff.headCommit), &DiffMeasure::head);
    if (!table.front().change.isEmpty())
        add(Tr::tr("Change"), {}, &DiffMeasure::change);
    if (diff.patch)
        add(Tr::tr("Patch"), {}, &DiffMeasure::patch);
    return entries;
}

QList<KeyedTreeModel::Column> folderColumns()
{
    return {{Tr::tr("File")},
            {Tr::tr("Coverage"), Qt::AlignRight},
            {Tr::tr("Change"), Qt::AlignRight},
            {Tr::tr("Patch"), Qt::AlignRight}};
}

CellTable::Entries folderEntries(const CoverageComparison &comparison)
{
    return entriesBelow(comparison.files, 0, comparison.totals.base && comparison.totals.isComplete(), 0);
}

QList<KeyedTreeModel::Column> indirectColumns()
{
    return {{Tr::tr("File")}, {Tr::tr("Change")}, {Tr::tr("Lines")}};
}

CellTable::Entries indirectEntries(const CoverageComparison &comparison)
{
    CellTable::Entries entries;
    for (const FileComparison &file : comparison.files) {
        for (const IndirectSpan &span : indirectSpans(file))
            entries.push_back({file.path + span.text,
                               {{file.path},
                                {.text = span.text, .tone = span.isBetter ? Tone::Good : Tone::Bad},
                                {shortened(lineRangesText(span.lines), 1000), span.lines.front()}}});
    }
    return entries;
}

} // namespace runboard::tables
