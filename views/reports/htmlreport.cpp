#include "views/reports/htmlreport.h"

#include "models/topics/jobs/heattable.h"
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

QString htmlText(const QString &text)
{
    return printable(text).toHtmlEscaped();
}

QString toned(const QString &text, Tone tone)
{
    return tone == Tone::Plain
        ? htmlText(text)
        : u"<span class=\"%1\">%2</span>"_s.arg(QStringView(toneClasses.at(size_t(tone))), htmlText(text));
}

QString linksHtml(const QList<Anchor> &links)
{
    QStringList parts;
    for (const auto &[text, url] : links) {
        if (!url.isEmpty())
            parts.append(u"<a href=\"%1\">%2</a>"_s.arg(url.toHtmlEscaped(), htmlText(text)));
    }
    return parts.isEmpty() ? QString() : u" · "_s + dotted(parts);
}

QString heatCellHtml(const HeatTable::Cell &cell, bool isOnTop)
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

QString listCellHtml(const Cell &cell, const Table::Heading &heading, const QString &tag)
{
    QString html = toned(cell.text, cell.tone);
    if (cell.mark.glyph != Glyph::None)
        html.prepend(toned(glyphText(cell.mark.glyph), cell.mark.tone) + QChar(QChar::Nbsp));
    if (!cell.note.isEmpty())
        html += (cell.text.isEmpty() ? QString() : u"<br>"_s) + toned(cell.note, Tone::Quiet);
    html += linksHtml(cell.links);
    const bool isShort = std::max(cell.text.size(), cell.note.size()) <= longestUnbrokenCell;
    return u"<%1 align=\"%2\"%3>%4</%1>"_s.arg(tag, heading.fit == Fit::Number ? u"right"_s : u"left"_s,
                                               isShort ? u" class=\"short\""_s : QString(), html);
}

QString tableHtml(const Table &table)
{
    const auto rowHtml = [&](const QList<Cell> &cells, const QString &tag) {
        QString html;
        for (qsizetype column = 0; column < cells.size(); ++column)
            html += listCellHtml(cells[column], table.headings[column], tag);
        return u"<tr>%1</tr>\n"_s.arg(html);
    };
    QList<Cell> titles;
    for (const Table::Heading &heading : table.headings)
        titles.append({heading.title});
    QString rows;
    for (const Table::Row &row : table.rows)
        rows += rowHtml(row.cells(), u"td"_s);
    QString html =
        u"<div class=\"scroll\"><table class=\"list\" width=\"100%\"><thead>%1</thead>%2</table></div>\n"_s.arg(
            rowHtml(titles, u"th"_s), rows);
    if (table.omitted > 0)
        html += u"<p>%1</p>\n"_s.arg(toned(Tr::tr("And %1 more.").arg(numberText(table.omitted)), Tone::Quiet));
    return html;
}

QString heatmapHtml(const block::Heatmap &heatmap, int mostColumns)
{
    const auto rowsHtml = [](const QList<HeatTable::Row> &rows, bool areOnTop) {
        QString html;
        for (const HeatTable::Row &row : rows) {
            html += u"<tr>";
            for (const HeatTable::Cell &cell : row)
                html += cell.span == 0 ? QString() : heatCellHtml(cell, areOnTop);
            html += u"</tr>\n";
        }
        return html;
    };
    HeatTable whole = HeatTable::of(heatmap.grid, heatmap.isHistory);
    if (heatmap.isHistory)
        whole.headers.clear();
    QString html;
    for (const HeatTable &part : whole.headers.isEmpty() ? QList{whole} : whole.slices(mostColumns))
        html +=
            u"<div class=\"scroll\"><table class=\"heat\" cellspacing=\"2\"><thead>%1</thead>%2</table></div>\n"_s.arg(
                rowsHtml(part.headers, true), rowsHtml(part.rows, false));
    return html;
}

QString contentsHtml(const Document &document, const HtmlStyle &style)
{
    const auto entryHtml = [&](const Chapter::Entry &entry) {
        const QString page =
            style.pageOf ? u"&nbsp;"_s + toned(numberText(style.pageOf(entry.block)), Tone::Quiet) : QString();
        return u"<a href=\"#%1\">%2</a>%3"_s.arg(headingId(entry.block),
                                                 htmlText(entry.title).replace(u' ', QChar::Nbsp), page);
    };
    QString html = u"<h3>%1</h3>\n"_s.arg(htmlText(Tr::tr("Contents")));
    for (const Chapter &chapter : chaptersOf(document)) {
        QStringList sections;
        std::ranges::transform(chapter.sections, std::back_inserter(sections), entryHtml);
        html += u"<p class=\"item\"><b>%1</b><br>%2</p>\n"_s.arg(entryHtml(chapter.heading), dotted(sections));
    }
    return html;
}

QString figuresHtml(const block::Figures &figures)
{
    QString cells;
    for (const auto &[title, value, remark] : figures)
        cells += u"<td width=\"25%\">%1<br><b class=\"value\">%2</b><br>%3</td>"_s.arg(
            toned(title, Tone::Quiet), htmlText(value), toned(remark, Tone::Quiet));
    return u"<table class=\"figures\" width=\"100%\" cellspacing=\"4\"><tr>%1</tr></table>\n"_s.arg(cells);
}

QString chartsHtml(const block::Charts &charts, const HtmlStyle &style)
{
    QString html;
    for (size_t first = 0; first < charts.size(); first += 2) {
        html += u"<table class=\"charts\" width=\"100%\"><tr>";
        for (const block::Chart &chart : std::span(charts).subspan(first, std::min<size_t>(2, charts.size() - first)))
            html += u"<td>%1</td>"_s.arg(style.chart(chart, charts.size() == 1));
        html += u"</tr></table>\n";
    }
    return html;
}

} // namespace

QString headingId(size_t block)
{
    return u"part-"_s + QString::number(block);
}

QString htmlOfBlock(const Document &document, size_t place, const HtmlStyle &style)
{
    const Overloaded markupOf{
        [place](const block::Heading &heading) {
            const QString badge =
                heading.badge ? toned(heading.badge->text, heading.badge->tone) + u" · "_s : QString();
            return u"<h%1 id=\"%2\">%3%4</h%1>\n"_s.arg(QString::number(heading.level), headingId(place), badge,
                                                        htmlText(heading.text));
        },
        [](const block::Paragraph &paragraph) {
            const QString lead = paragraph.words.headline.isEmpty()
                ? QString()
                : u"<b>%1</b> "_s.arg(htmlText(paragraph.words.headline));
            return u"<p%1>%2%3%4</p>\n"_s.arg(paragraph.isListItem ? u" class=\"item\""_s : QString(), lead,
                                              toned(paragraph.words.detail, paragraph.tone),
                                              linksHtml(paragraph.links));
        },
        [](const block::Excerpt &excerpt) {
            return u"<pre>%1</pre>\n"_s.arg(printableLines((excerpt.before + excerpt.error + excerpt.after).join(u'\n'))
                                                .join(u'\n')
                                                .toHtmlEscaped());
        },
        [](const block::Figures &figures) { return figuresHtml(figures); },
        [&](const block::Charts &charts) { return chartsHtml(charts, style); },
        [&](const block::Heatmap &heatmap) { return heatmapHtml(heatmap, style.mostHeatColumns); },
        [&](const block::Contents &) { return contentsHtml(document, style); },
        [](const Table &table) { return tableHtml(table.onPaper()); },
        [](const auto &) { return QString(); },
    };
    return std::visit(markupOf, document.blocks.at(place));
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
h4 { color: %2; font-weight: normal; margin: 8px 0 2px 0; } pre { white-space: pre-wrap; background-color: %4; }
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
    const auto inlineChart = [&](const block::Chart &chart, bool isWide) {
        static const QRegularExpression family(u"font-family=\"[^\"]*\""_s);
        const QString svg =
            QString::fromUtf8(chartPicture(printable(chart.title), chart.data, {isWide ? 1020 : 510, 250}, font).svg());
        // The reader need not have our font, and then takes the page's.
        return u"<div role=\"img\" aria-label=\"%1\">%2</div>"_s.arg(htmlText(chart.title),
                                                                     svg.sliced(svg.indexOf(u"<svg")).remove(family));
    };
    QString body;
    for (size_t place = 0; place < document.blocks.size(); ++place)
        body += htmlOfBlock(document, place, {16, inlineChart});
    return uR"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>%1</title>
<style>%2%3</style></head>
<body>
%4</body></html>
)"_s.arg(htmlText(document.title), htmlStyleSheet(), QStringView(browserRules), body)
        .toUtf8();
}

} // namespace runboard
