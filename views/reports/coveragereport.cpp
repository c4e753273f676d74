#include "views/reports/coveragereport.h"

#include "models/topics/coverage/coverage.h"
#include "models/topics/coverage/difftable.h"
#include "models/topics/output/markdown.h"
#include "views/reports/jsonreport.h"
#include "views/reports/textreport.h"

namespace runboard {
namespace {

constexpr qsizetype mostFilesListed = 50;
constexpr qsizetype longestRangeList = 200;

QString shareText(const CoverageCounts &counts)
{
    const std::optional<Coverage> coverage = Coverage::of(counts);
    return coverage ? coverage->percent.text() : QString();
}

QList<QStringList> patchRows(const CoverageComparison &comparison)
{
    QList<QStringList> rows{{Tr::tr("Changed file"), Tr::tr("Lines not covered"), Tr::tr("Patch")}};
    for (const FileComparison &file : comparison.files) {
        if (file.patch.lines() > 0)
            rows.append(
                {file.path, shortened(lineRangesText(file.uncoveredLines()), longestRangeList), shareText(file.patch)});
    }
    return rows;
}

/// With a base, those that changed, the greatest drop first; else all, the least covered first.
QList<QStringList> fileRows(const CoverageComparison &comparison)
{
    const bool hasBase = comparison.totals.base.has_value();
    std::multimap<Percent, QStringList> sorted;
    for (const FileComparison &file : comparison.files) {
        const std::optional<Percent> change = changeBetween(file.base, file.head);
        if (!hasBase)
            sorted.insert(
                {Coverage::of(file.head)->percent, {file.path, shareText(file.head), numberText(file.head.lines())}});
        else if (change != Percent())
            sorted.insert({change.value_or(Percent()),
                           {file.path, shareText(file.base), shareText(file.head),
                            change                    ? change->signedText()
                                : file.head.files > 0 ? Tr::tr("new")
                                                      : Tr::tr("gone")}});
    }
    QList<QStringList> rows{hasBase ? QStringList{Tr::tr("File"), Tr::tr("Base"), Tr::tr("Head"), Tr::tr("Change")}
                                    : QStringList{Tr::tr("File"), Tr::tr("Coverage"), Tr::tr("Lines")}};
    for (const auto &[rank, row] : sorted)
        rows.append(row);
    return rows;
}

QList<QStringList> indirectRows(const CoverageComparison &comparison)
{
    QList<QStringList> rows{{Tr::tr("Indirect change in"), Tr::tr("Change"), Tr::tr("Lines")}};
    for (const FileComparison &file : comparison.files) {
        for (const IndirectSpan &span : indirectSpans(file))
            rows.append({file.path, span.text, shortened(lineRangesText(span.lines), longestRangeList)});
    }
    return rows;
}

} // namespace

QList<QStringList> coverageDiffRows(const CoverageDiff &diff)
{
    std::vector<DiffMeasure> table = diffTable(diff);
    table.insert(table.begin(),
                 {Tr::tr("Coverage Diff"), Tr::tr("Base"), Tr::tr("Head"), Tr::tr("Change"), Tr::tr("Patch")});
    QList<QStringList> rows;
    for (const DiffMeasure &measure : table) {
        QStringList &row = rows.emplace_back(QStringList{measure.name});
        row += diff.base ? QStringList{measure.base, measure.head, measure.change} : QStringList{measure.head};
        if (diff.patch)
            row.append(measure.patch);
    }
    return rows;
}

QByteArray coverageReport(const CoverageComparison &comparison, const QString &format)
{
    if (format == u"json")
        return jsonBytes(comparisonMembers(comparison));
    const bool isMarkdown = format == u"markdown";
    const CoverageDiff &totals = comparison.totals;
    const QString headline = dotted({Tr::tr("Coverage %1").arg(totals.text()),
                                     totals.patch ? Tr::tr("patch %1").arg(totals.patch->percent.text()) : QString()});
    QStringList lines{isMarkdown ? u"### "_s + headline : headline};
    const auto addTable = [&](const QList<QStringList> &rows, qsizetype firstNumber) {
        const QList<QStringList> shown = rows.mid(0, mostFilesListed + 1);
        if (rows.size() > 1)
            lines << QString() << (isMarkdown ? markdownTable(shown, firstNumber) : textTable(shown));
        if (rows.size() > shown.size())
            lines << QString()
                  << Tr::tr("And %1 more; --format json lists all.").arg(numberText(rows.size() - shown.size()));
    };
    addTable(coverageDiffRows(totals), 1);
    addTable(patchRows(comparison), 2);
    if (totals.base || !comparison.hasDiff)
        addTable(fileRows(comparison), 1);
    addTable(indirectRows(comparison), 3);
    for (const QString &note : totals.notes)
        lines << QString() << (isMarkdown ? markdownText(note) : printable(note));
    return (lines << QString()).join(u'\n').toUtf8();
}

} // namespace runboard
