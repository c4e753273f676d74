#include "views/reports/htmlreport.h"

#include "models/domain/base/text.h"
#include "views/drawing/chartpicture.h"
#include "views/drawing/heatcolours.h"

#include <QRegularExpression>

namespace runboard {
namespace {

// In the order of the enum.
constexpr std::array toneClasses{u"plain", u"quiet", u"accent", u"good", u"warning", u"bad"};
constexpr qsizetype longestUnbrokenCell = 22;

constexpr auto browserRules = uR"(
body { font: 14px/1.45 Inter, system-ui, sans-serif; max-width: 1040px; margin: 32px auto; padding: 0 20px; background: #fff; }
h1 { font-size: 22px; } h2 { font-size: 17px; margin-top: 32px; } h3 { font-size: 14px; margin-top: 22px; }
h1, h3, p, td { overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
.value { font-size: 24px; }
table.heat { border-collapse: separate; font-size: 12px; margin-bottom: 10px; }
table.heat td { border-radius: 4px; padding: 4px 6px; overflow-wrap: normal; }
table.figures, table.charts { table-layout: fixed; }
table.figures { border-collapse: separate; border-spacing: 8px 0; margin: 16px 0; }
table.figures td { border-radius: 8px; }
svg { width: 100%; height: auto; }
* { print-color-adjust: exact; }
)";

QString toned(const QString &text, Tone tone)
{
    return tone == Tone::Plain
        ? text.toHtmlEscaped()
        : u"<span class=\"%1\">%2</span>"_s.arg(QStringView(toneClasses.at(size_t(tone))), text.toHtmlEscaped());
}

QString linksHtml(const QList<Anchor> &links)
{
    QStringList parts;
    for (const auto &[text, url] : links) {
        if (!url.isEmpty())
            parts.append(u"<a href=\"%1\">%2</a>"_s.arg(url.toHtmlEscaped(), text.toHtmlEscaped()));
    }
    return parts.isEmpty() ? QString() : u" · "_s + dotted(parts);
}

QString heatCellHtml(const Table::Cell &cell, bool isOnTop)
{
    if (cell.isHeader)
        return u"<th colspan=\"%1\" align=\"%2\">%3</th>"_s.arg(
            QString::number(cell.span), isOnTop ? u"center"_s : u"left"_s, cell.text.toHtmlEscaped());
    if (!cell.heat)
        return u"<td></td>"_s;
    return u"<td class=\"on-%1\" align=\"%2\" title=\"%3\">%4</td>"_s.arg(
        QStringView(toneClasses.at(size_t(cell.heat->mark.tone))), cell.note.isEmpty() ? u"center"_s : u"left"_s,
        cell.description.toHtmlEscaped(),
        cell.plainText().size() <= longestUnbrokenCell ? cell.plainText().toHtmlEscaped().replace(u' ', QChar::Nbsp)
                                                       : cell.plainText().toHtmlEscaped());
}

QString listCellHtml(const Table::Cell &cell)
{
    QString html = toned(cell.text, cell.tone);
    if (cell.mark.glyph != Glyph::None)
        html.prepend(toned(glyphText(cell.mark.glyph), cell.mark.tone) + QChar(QChar::Nbsp));
    if (!cell.note.isEmpty())
        html += (cell.text.isEmpty() ? QString() : u"<br>"_s) + toned(cell.note, Tone::Quiet);
    html += linksHtml(cell.links);
    const bool isShort = std::max(cell.text.size(), cell.note.size()) <= longestUnbrokenCell;
    return u"<%1 align=\"%2\"%3>%4</%1>"_s.arg(cell.isHeader ? u"th"_s : u"td"_s,
                                               cell.isNumber ? u"right"_s : u"left"_s,
                                               isShort ? u" class=\"short\""_s : QString(), html);
}

QString tableHtml(const Table &table)
{
    const auto rowsHtml = [&](const QList<Table::Row> &rows, bool areOnTop) {
        QString html;
        for (const Table::Row &row : rows) {
            html += u"<tr>";
            for (const Table::Cell &cell : row)
                html += cell.span == 0 ? QString()
                    : table.isHeatmap  ? heatCellHtml(cell, areOnTop)
                                       : listCellHtml(cell);
            html += u"</tr>\n";
        }
        return html;
    };
    QString html = u"<div class=\"scroll\"><table %1><thead>%2</thead>%3</table></div>\n"_s.arg(
        table.isHeatmap ? u"class=\"heat\" cellspacing=\"2\""_s : u"class=\"list\" width=\"100%\""_s,
        rowsHtml(table.headers, true), rowsHtml(table.rows, false));
    if (table.omitted > 0)
        html += u"<p>%1</p>\n"_s.arg(toned(Tr::tr("And %1 more.").arg(numberText(table.omitted)), Tone::Quiet));
    return html;
}

QString figuresHtml(const Document::Figures &figures)
{
    QString cells;
    for (const auto &[title, value, remark] : figures)
        cells += u"<td width=\"25%\">%1<br><b class=\"value\">%2</b><br>%3</td>"_s.arg(
            toned(title, Tone::Quiet), value.toHtmlEscaped(), toned(remark, Tone::Quiet));
    return u"<table class=\"figures\" width=\"100%\" cellspacing=\"4\"><tr>%1</tr></table>\n"_s.arg(cells);
}

QString chartsHtml(const Document::Charts &charts, const HtmlStyle &style)
{
    QString html;
    for (size_t first = 0; first < charts.size(); first += 2) {
        html += u"<table class=\"charts\" width=\"100%\"><tr>";
        for (const Document::Chart &chart :
             std::span(charts).subspan(first, std::min<size_t>(2, charts.size() - first)))
            html += u"<td>%1</td>"_s.arg(style.chart(chart, charts.size() == 1));
        html += u"</tr></table>\n";
    }
    return html;
}

} // namespace

QString htmlBody(const Document &document, const HtmlStyle &style)
{
    const Overloaded markupOf{
        [](const Document::Heading &heading) {
            return u"<h%1>%2</h%1>\n"_s.arg(QString::number(heading.level), heading.text.toHtmlEscaped());
        },
        [](const Document::Paragraph &paragraph) {
            const QString lead =
                paragraph.lead.isEmpty() ? QString() : u"<b>%1</b> "_s.arg(paragraph.lead.toHtmlEscaped());
            return u"<p%1>%2%3%4</p>\n"_s.arg(paragraph.isListItem ? u" class=\"item\""_s : QString(), lead,
                                              toned(paragraph.text, paragraph.tone), linksHtml(paragraph.links));
        },
        [](const Document::Figures &figures) { return figuresHtml(figures); },
        [&](const Document::Charts &charts) { return chartsHtml(charts, style); },
        [&](const Table &table) {
            const bool hasFigures = table.isHeatmap && !table.headers.isEmpty();
            QString html;
            for (const Table &part : hasFigures ? table.slices(style.mostHeatColumns) : QList{table})
                html += tableHtml(part);
            return html;
        },
    };
    QString html;
    for (const Document::Block &block : document.blocks)
        html += std::visit(markupOf, block);
    return html;
}

QString htmlStyleSheet()
{
    const Theme &theme = Theme::light();
    QString rules = uR"(
body { color: %1; }
th { color: %2; font-weight: normal; }
.short { white-space: nowrap; }
a { color: %5; text-decoration: none; }
p.item { margin: 4px 0 4px 14px; }
table.list { border-collapse: collapse; }
table.list td, table.list th { padding: 5px 8px; vertical-align: top; border-bottom: 1px solid %3; }
table.heat td, table.heat th { padding: 3px 4px; }
table.figures td { padding: 10px 12px; background-color: %4; }
)"_s.arg(theme[Tone::Plain].text.name(), theme[Tone::Quiet].text.name(), theme.border.name(), theme.window.name(),
         theme[Tone::Accent].text.name());
    for (size_t tone = 0; tone < toneClasses.size(); ++tone) {
        const HeatColours heat = heatColours({{Glyph::None, Tone(tone)}}, theme);
        rules += u".%1 { color: %2; } .on-%1 { color: %3; background-color: %4; }\n"_s.arg(
            QStringView(toneClasses.at(tone)), theme[Tone(tone)].text.name(), heat.ink.name(), heat.fill.name());
    }
    return rules;
}

QByteArray htmlReport(const Document &document, const QFont &font)
{
    const auto inlineChart = [&](const Document::Chart &chart, bool isWide) {
        static const QRegularExpression family(u"font-family=\"[^\"]*\""_s);
        const QString svg =
            QString::fromUtf8(chartPicture(chart.title, chart.data, {isWide ? 1020 : 510, 250}, font).svg());
        // The reader need not have our font, and then takes the page's.
        return u"<div role=\"img\" aria-label=\"%1\">%2</div>"_s.arg(chart.title.toHtmlEscaped(),
                                                                     svg.sliced(svg.indexOf(u"<svg")).remove(family));
    };
    return uR"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>%1</title>
<style>%2%3</style></head>
<body>
%4</body></html>
)"_s.arg(document.title.toHtmlEscaped(), htmlStyleSheet(), QStringView(browserRules),
         htmlBody(document, {16, inlineChart}))
        .toUtf8();
}

} // namespace runboard
