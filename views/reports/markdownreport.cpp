#include "views/reports/markdownreport.h"

#include "models/topics/jobs/heattable.h"
#include "models/topics/output/markdown.h"

namespace runboard {

namespace {

QString markdownOfRows(const QList<QStringList> &rows, qsizetype firstNumber, qsizetype omitted)
{
    const QString text = tableOfMarkdown(rows, firstNumber).join(u'\n');
    return omitted > 0 ? text + u"\n\n"_s + Tr::tr("And %1 more.").arg(numberText(omitted)) : text;
}

QString tableMarkdown(Table table, qsizetype mostRows)
{
    table.limitTo(size_t(mostRows));
    table = table.onPaper();
    QList<QStringList> rows(1);
    for (const Table::Heading &heading : std::as_const(table.headings))
        rows.first().append(markdownText(heading.title));
    for (const Table::Row &row : table.rows) {
        std::ranges::transform(row.cells(), std::back_inserter(rows.emplace_back()), [](const Cell &cell) {
            return dotted({markdownText(cell.plainText()), markdownLinks(cell.links)});
        });
    }
    const auto lastText = std::find_if(table.headings.crbegin(), table.headings.crend(),
                                       [](const Table::Heading &heading) { return heading.fit != Fit::Number; });
    return markdownOfRows(rows, table.headings.crend() - lastText, table.omitted);
}

QString heatmapMarkdown(const block::Heatmap &heatmap, qsizetype mostRows)
{
    const QList<QStringList> all = HeatTable::of(heatmap.grid, heatmap.isHistory).plainRows();
    QList<QStringList> rows = all.mid(0, mostRows + 1);
    if (heatmap.isHistory)
        rows.first().fill(QString());
    for (QStringList &row : rows)
        std::ranges::transform(row, row.begin(), markdownText);
    return markdownOfRows(rows, rows.first().size(), all.size() - rows.size());
}

QByteArray markdownWith(const Document &document, qsizetype mostRows)
{
    const Overloaded markupOf{
        [](const block::Heading &heading) {
            return QString(heading.level + 1, u'#') + u' '
                + markdownText(heading.badge ? Tr::tr("%1: %2").arg(heading.badge->text, heading.text) : heading.text);
        },
        [](const block::Paragraph &paragraph) {
            const auto &[headline, detail] = paragraph.words;
            const QString lead = headline.isEmpty() ? QString() : u"**%1** "_s.arg(markdownText(headline.trimmed()));
            return (paragraph.isListItem ? u"- "_s : QString())
                + dotted({(lead + markdownText(detail)).trimmed(), markdownLinks(paragraph.links)});
        },
        [](const block::Excerpt &excerpt) {
            return markdownBlock(excerpt.before + excerpt.error + excerpt.after, u"text"_s);
        },
        [](const block::Figures &figures) {
            QList<QStringList> rows(2);
            for (const auto &[title, value, remark] : figures) {
                rows[0].append(title);
                rows[1].append(u"%1 (%2)"_s.arg(value, remark));
            }
            return markdownTable(rows).join(u'\n');
        },
        [&](const block::Contents &) {
            QStringList lines{u"#### "_s + Tr::tr("Contents"), QString()};
            for (const Chapter &chapter : chaptersOf(document))
                lines.append(u"- "_s + markdownText(chapter.text()));
            return lines.join(u'\n');
        },
        [mostRows](const block::Heatmap &heatmap) { return heatmapMarkdown(heatmap, mostRows); },
        [mostRows](const Table &table) { return tableMarkdown(table, mostRows); },
        [](const auto &) { return QString(); },
    };
    QStringList parts;
    for (const Block &block : document.blocks) {
        // A heading that has only charts under it goes with them.
        if (std::holds_alternative<block::Charts>(block) && parts.last().startsWith(u'#'))
            parts.removeLast();
        else if (const QString markup = std::visit(markupOf, block); !markup.isEmpty())
            parts.append(markup);
    }
    return (parts.join(u"\n\n") + u'\n').toUtf8();
}

} // namespace

QByteArray markdownReport(const Document &document)
{
    QByteArray bytes;
    for (const qsizetype mostRows : {300, 60, 25, 10, 3}) {
        bytes = markdownWith(document, mostRows);
        if (bytes.size() <= mostMarkdownBytes)
            return bytes;
    }
    const QByteArray ending = "\n\n" + Tr::tr("The rest is left out, to fit into a comment.").toUtf8() + '\n';
    return bytes.left(std::max<qsizetype>(0, bytes.lastIndexOf("\n\n", mostMarkdownBytes - ending.size()))) + ending;
}

} // namespace runboard
