#include "models/topics/coverage/coveragetables.h"

#include "models/topics/coverage/difftable.h"

namespace runboard {

namespace {

constexpr int deepestFolder = 40;

struct FolderNode
{
    QString key;
    QList<Cell> cells;
    std::vector<Table::Row> children;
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
    node.cells << shareCell(node.head) << change << shareCell(node.patch);
}

/// `files` are sorted by path, and share its first `start` characters.
std::vector<Table::Row> rowsBelow(std::span<const FileComparison> files, qsizetype start, bool comparable, int depth)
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
        node.key = slash < 0 ? path : path.first(slash + 1);
        node.cells = {{.text = node.key.sliced(start), .toolTip = node.key}};
        addCounts(node, own, comparable);
        if (slash >= 0)
            node.children = rowsBelow(own, slash + 1, comparable, depth + 1);
        files = files.subspan(own.size());
    }
    std::ranges::stable_sort(nodes, {}, &FolderNode::rank);
    Table table;
    for (FolderNode &node : nodes) {
        Table::Row &row = table.add(node.key, node.cells);
        if (!node.children.empty())
            row.children = [children = std::move(node.children)] { return children; };
    }
    return table.rows;
}

Tone toneOfChange(double gain)
{
    if (gain == 0)
        return Tone::Plain;
    return gain > 0 ? Tone::Good : Tone::Bad;
}

} // namespace

Cell changeCell(std::optional<Percent> change)
{
    return change
        ? Cell{.text = change->signedText(), .value = change->floored(), .tone = toneOfChange(change->floored())}
        : Cell();
}

Table totalsTable(const CoverageDiff &diff)
{
    const std::vector<DiffMeasure> measures = diffTable(diff);
    Table table{{{{}, Fit::Wide}}};
    for (const DiffMeasure &measure : measures)
        table.headings.append({measure.name, Fit::Number});
    const auto add = [&](const QString &name, const QString &note, QString DiffMeasure::*side) {
        QList<Cell> cells{{.text = name, .note = note}};
        for (const DiffMeasure &measure : measures) {
            const bool isToned = side == &DiffMeasure::change && measure.trend != DiffMeasure::Trend::None;
            cells.append(
                {.text = measure.*side,
                 .tone = isToned ? toneOfChange(measure.trend == DiffMeasure::Trend::Better ? 1 : -1) : Tone::Plain});
        }
        table.add(name, cells);
    };
    if (diff.base)
        add(Tr::tr("Base"), shortHash(diff.baseCommit), &DiffMeasure::base);
    if (diff.head)
        add(Tr::tr("Head"), shortHash(diff.headCommit), &DiffMeasure::head);
    if (!measures.front().change.isEmpty())
        add(Tr::tr("Change"), {}, &DiffMeasure::change);
    if (diff.patch)
        add(Tr::tr("Patch"), {}, &DiffMeasure::patch);
    return table;
}

Table folderTable(const CoverageComparison &comparison)
{
    return {{{Tr::tr("File"), Fit::Wide},
             {Tr::tr("Coverage"), Fit::Number},
             {Tr::tr("Change"), Fit::Number},
             {Tr::tr("Patch"), Fit::Number}},
            rowsBelow(comparison.files, 0, comparison.totals.base && comparison.totals.isComplete(), 0)};
}

Table indirectTable(const CoverageComparison &comparison)
{
    Table table{{{Tr::tr("File"), Fit::Wide}, {Tr::tr("Change")}, {Tr::tr("Lines"), Fit::Wide}}};
    for (const FileComparison &file : comparison.files) {
        for (const IndirectSpan &span : indirectSpans(file))
            table.add(file.path + span.text,
                      {{file.path},
                       {.text = span.text, .tone = span.isBetter ? Tone::Good : Tone::Bad},
                       {shortened(lineRangesText(span.lines), 1000), span.lines.front()}});
    }
    return table;
}

} // namespace runboard
