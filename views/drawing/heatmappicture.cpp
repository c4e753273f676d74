#include "views/drawing/heatmappicture.h"

#include "models/domain/base/text.h"
#include "views/drawing/heatcolours.h"
#include "views/drawing/painting.h"

namespace runboard {
namespace {

constexpr int heatmapMargin = 12;
constexpr int tileHeight = 22;
constexpr int widestTile = 420;

/// Where each column starts, and where the last ends.
QList<int> columnEdges(const HeatTable &table, const QFontMetrics &metrics)
{
    const auto widthOf = [&](const HeatTable::Cell &cell) {
        const QString text = dotted({cell.text, cell.note});
        return text.isEmpty() ? tileHeight
                              : std::min(widestTile, metrics.horizontalAdvance(text) + (cell.heat ? 34 : 12));
    };
    QList<int> widths(table.columnCount(), tileHeight);
    for (const HeatTable::Row &row : table.rows + table.headers) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            if (row[column].span > 0)
                widths[column] = std::max(widths[column], widthOf(row[column]) / row[column].span);
        }
    }
    const auto tiles = std::span(widths).subspan(size_t(table.sideColumns));
    std::ranges::fill(tiles, tiles.empty() ? 0 : std::ranges::max(tiles));
    QList<int> edges{heatmapMargin};
    for (const int width : std::as_const(widths))
        edges.append(edges.last() + width);
    return edges;
}

void paintTile(QPainter &painter, QRect box, const HeatTable::Cell &cell, bool isOnTop)
{
    const Theme &theme = Theme::light();
    const QString text = dotted({cell.text, cell.note});
    painter.setPen(theme[Tone::Quiet].text);
    if (cell.heat) {
        const HeatColours colours = heatColours(*cell.heat, theme);
        painter.fillRect(box.adjusted(1, 1, -1, -1), colours.fill);
        drawGlyph(painter, QRect(box.left() + 6, box.top(), 10, box.height()), cell.heat->mark.glyph, colours.ink);
        painter.setPen(colours.ink);
        box.setLeft(box.left() + tileHeight);
    }
    if (!text.isEmpty())
        painter.drawText(box, Qt::AlignVCenter | (isOnTop ? Qt::AlignHCenter : Qt::AlignLeft),
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, box.width()));
}

} // namespace

Picture heatmapPicture(const QString &title, const HeatTable &heatmap, const QFont &font)
{
    const QFont text = pictureFont(font);
    const QList<int> edges = columnEdges(heatmap, QFontMetrics(text));
    const QList<HeatTable::Row> rows = heatmap.headers + heatmap.rows;
    const QSize size(std::max(300, edges.last() + heatmapMargin),
                     2 * heatmapMargin + int(rows.size() + 1) * tileHeight);
    return {title, size, [=, headerRows = heatmap.headers.size()](QPainter &painter) {
                painter.setFont(text);
                painter.setPen(Theme::light()[Tone::Plain].text);
                painter.drawText(heatmapMargin, heatmapMargin + 12, printable(title));
                for (int row = 0; row < rows.size(); ++row) {
                    for (int column = 0; column < rows[row].size(); ++column) {
                        if (const HeatTable::Cell &cell = rows[row][column]; cell.span > 0)
                            paintTile(painter,
                                      {edges[column], heatmapMargin + (row + 1) * tileHeight,
                                       edges[column + cell.span] - edges[column], tileHeight},
                                      cell, row < headerRows);
                    }
                }
            }};
}

} // namespace runboard
