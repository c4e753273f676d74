#include "views/reports/markdownreport.h"

#include "models/domain/base/text.h"
#include "models/wording/markdown.h"

namespace runboard {
namespace {

QString tableMarkdown(const Table &table)
{
    const Table::Row header = table.headers.value(0);
    const auto lastText = std::ranges::find(header.rbegin(), header.rend(), false, &Table::Cell::isNumber);
    QList<QStringList> rows = table.plainRows();
    for (qsizetype row = 0; row < rows.size(); ++row) {
        for (qsizetype column = 0; column < rows[row].size(); ++column)
            rows[row][column] = dotted({markdownText(rows[row][column]),
                                        row > 0 ? markdownLinks(table.rows[row - 1][column].links) : QString()});
    }
    QString text = tableOfMarkdown(rows, table.isHeatmap ? table.columnCount() : header.rend() - lastText).join(u'\n');
    if (table.omitted > 0)
        text += u"\n\n"_s + Tr::tr("And %1 more.").arg(numberText(table.omitted));
    return text;
}

QByteArray markdownWith(const Document &document, qsizetype mostRows)
{
    const Overloaded markupOf{
        [](const Document::Heading &heading) {
            return QString(heading.level + 1, u'#') + u' ' + markdownText(heading.text);
        },
        [](const Document::Paragraph &paragraph) {
            const QString lead =
                paragraph.lead.isEmpty() ? QString() : u"**%1** "_s.arg(markdownText(paragraph.lead.trimmed()));
            return (paragraph.isListItem ? u"- "_s : QString())
                + dotted({(lead + markdownText(paragraph.text)).trimmed(), markdownLinks(paragraph.links)});
        },
        [](const Document::Figures &figures) {
            QList<QStringList> rows(2);
            for (const auto &[title, value, remark] : figures) {
                rows[0].append(title);
                rows[1].append(u"%1 (%2)"_s.arg(value, remark));
            }
            return markdownTable(rows).join(u'\n');
        },
        [](const Document::Charts &) { return QString(); },
        [mostRows](const Table &table) { return tableMarkdown(table.limitedTo(mostRows)); },
    };
    QStringList parts;
    for (const Document::Block &block : document.blocks) {
        if (!std::holds_alternative<Document::Charts>(block))
            parts.append(std::visit(markupOf, block));
        else if (parts.last().startsWith(u'#'))
            parts.removeLast();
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
