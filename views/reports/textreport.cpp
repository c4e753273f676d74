#include "views/reports/textreport.h"

#include "models/topics/jobs/heattable.h"
#include <utility>

namespace runboard {

namespace {

constexpr QLatin1StringView textIndent("  ");

QStringList paragraphLines(const block::Paragraph &paragraph)
{
    const auto &[headline, detail] = paragraph.words;
    if (!paragraph.isListItem || headline.isEmpty() || detail.isEmpty())
        return {(paragraph.isListItem ? textIndent : ""_L1) + printable(paragraph.words.text().trimmed())};
    return {textIndent + printable(headline), textIndent + textIndent + textIndent + printable(detail)};
}

QStringList excerptLines(const block::Excerpt &excerpt)
{
    QStringList lines;
    for (const QString &line : excerpt.before + excerpt.error + excerpt.after)
        lines.append(textIndent + (excerpt.isCommand ? "  "_L1 : "| "_L1) + printable(line));
    return lines;
}

} // namespace

QByteArray textReport(const Document &document)
{
    const Overloaded linesOf{
        [](const block::Heading &heading) {
            const QString text =
                printable(heading.badge ? u"[%1] %2"_s.arg(heading.badge->text, heading.text) : heading.text);
            return heading.level == 2
                ? QStringList{QString(), text, QString(std::min<qsizetype>(text.size(), 72), u'-')}
                : QStringList{QString(), text};
        },
        [](const block::Paragraph &paragraph) { return paragraphLines(paragraph); },
        [](const block::Excerpt &excerpt) { return excerptLines(excerpt); },
        [](const block::Figures &figures) {
            QList<QStringList> rows;
            for (const auto &[title, value, remark] : figures)
                rows.append({title, value, remark});
            return textTable(rows, textIndent);
        },
        [](const block::Heatmap &heatmap) {
            return textTable(HeatTable::of(heatmap.grid, true)
                                 .plainRows()
                                 .mid(heatmap.isHistory || !heatmap.grid.labels.isEmpty() ? 1 : 0),
                             textIndent);
        },
        [&](const block::Contents &) {
            QStringList lines{QString(), Tr::tr("Contents")};
            for (const Chapter &chapter : chaptersOf(document))
                lines.append(textIndent + printable(chapter.text()));
            return lines;
        },
        [](const Table &table) { return tableLines(table); },
        [](const auto &) { return QStringList(); },
    };
    QStringList lines;
    for (const Block &block : document.blocks)
        lines += std::visit(linesOf, block);
    return (lines.mid(lines.value(0).isEmpty() ? 1 : 0) << QString()).join(u'\n').toUtf8();
}

QStringList tableLines(const Table &table)
{
    // The first wide column goes last, where its length puts nothing out of line.
    const Table paper = table.onPaper();
    const qsizetype wide = std::max<qsizetype>(0, paper.firstWideColumn());
    const auto wideLast = [wide](QStringList cells) {
        cells.move(wide, cells.size() - 1);
        return cells;
    };
    QList<QStringList> rows;
    if (paper.headings.size() > 2)
        rows.append(wideLast(paper.plainRows().first()));
    for (const Table::Row &row : paper.rows) {
        QList<Cell> cells = row.cells();
        const QString note = std::exchange(cells[wide].note, {});
        QStringList texts;
        for (const Cell &cell : std::as_const(cells))
            texts.append(cell.style == CellStyle::Pill ? cell.text : cell.plainText());
        rows.append(wideLast(texts));
        if (!note.isEmpty())
            rows.append(QStringList(texts.size() - 1) << note);
    }
    QStringList lines = textTable(rows, textIndent);
    if (table.omitted > 0)
        lines.append(Tr::tr("  and %1 more; --format json lists all").arg(numberText(table.omitted)));
    return lines;
}

QStringList textTable(const QList<QStringList> &cells, const QString &indent)
{
    constexpr qsizetype widestCell = 72;
    constexpr qsizetype widestLastCell = 240;
    QList<QStringList> rows = cells;
    QList<qsizetype> widths;
    for (QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column) {
            QString &cell = row[column];
            cell = shortened(printable(cell), column + 1 == row.size() ? widestLastCell : widestCell);
            widths[column] = std::max(widths[column], cell.size());
        }
    }

    QStringList lines;
    for (const QStringList &row : std::as_const(rows)) {
        QString line = indent;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        while (line.endsWith(u' '))
            line.chop(1);
        lines.append(line);
    }
    return lines;
}

} // namespace runboard
