#include "views/drawing/painting.h"

#include <QCache>
#include <QPainterPath>
#include <QSvgRenderer>

namespace runboard {
namespace {

/// In a square from -5 to 5.
QPainterPath glyphPath(Glyph glyph)
{
    QPainterPath path;
    const auto line = [&](std::initializer_list<QPointF> points) { path.addPolygon(QPolygonF(points)); };
    switch (glyph) {
    case Glyph::None:
        break;
    case Glyph::Check:
        line({{-3.8, 0.3}, {-1.3, 2.9}, {3.8, -2.9}});
        break;
    case Glyph::Cross:
        line({{-3, -3}, {3, 3}});
        line({{3, -3}, {-3, 3}});
        break;
    case Glyph::Clock:
        path.addEllipse(QPointF(), 4.2, 4.2);
        line({{0, -2.2}, {0, 0.2}, {1.7, 1.2}});
        break;
    case Glyph::Triangle:
        line({{0, -3.4}, {3.9, 3.3}, {-3.9, 3.3}, {0, -3.4}});
        break;
    case Glyph::Question:
        path.moveTo(-2.3, -1.9);
        path.cubicTo(-2.3, -4.8, 2.5, -4.8, 2.3, -1.9);
        path.cubicTo(2.2, -0.4, 0, -0.4, 0, 1.3);
        line({{0, 3.8}, {0, 3.9}});
        break;
    case Glyph::Dash:
        line({{-3, 0}, {3, 0}});
        break;
    case Glyph::Pause:
        line({{-1.8, -3}, {-1.8, 3}});
        line({{1.8, -3}, {1.8, 3}});
        break;
    case Glyph::Dot:
    case Glyph::Ring:
        path.addEllipse(QPointF(), 3.3, 3.3);
        break;
    case Glyph::Slash:
        path.addEllipse(QPointF(), 3.8, 3.8);
        line({{-2.6, 2.6}, {2.6, -2.6}});
        break;
    case Glyph::Retry:
        path.arcMoveTo(-3.6, -3.4, 7.2, 7.2, 40);
        path.arcTo(-3.6, -3.4, 7.2, 7.2, 40, 290);
        line({{3.3, -4.2}, {3.3, -1.5}, {0.6, -1.5}});
        break;
    }
    return path;
}

} // namespace

void drawBox(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border, double radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(border.isValid() ? QPen(border) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(border.isValid() ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, radius, radius);
    painter.restore();
}

void drawGlyph(QPainter &painter, const QRectF &rect, Glyph glyph, const QColor &colour)
{
    const double scale = std::min(rect.width(), rect.height()) / 10;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(rect.center());
    painter.scale(scale, scale);
    painter.setPen(QPen(colour, 1.35, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(glyph == Glyph::Dot || glyph == Glyph::Triangle ? QBrush(colour) : QBrush());
    painter.drawPath(glyphPath(glyph));
    painter.restore();
}

void drawChevron(QPainter &painter, QPointF centre, Qt::ArrowType direction, const QColor &colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    // In the order of the enum: none, up, down, left and right.
    constexpr std::array degrees{0, 180, 0, 90, -90};
    painter.rotate(degrees.at(size_t(direction)));
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({QPointF(-3.2, -1.6), QPointF(0, 1.6), QPointF(3.2, -1.6)}));
    painter.restore();
}

void drawPill(QPainter &painter, const QRect &rect, Mark mark, const QString &text, const Theme &theme)
{
    const int side = glyphSize(painter.fontMetrics());
    const Theme::Shades &shades = theme[mark.tone];
    drawBox(painter, rect, shades.tint, {}, 5);
    drawGlyph(painter, QRect(rect.left() + cellPadding, rect.top(), side, rect.height()), mark.glyph, shades.text);
    painter.setPen(shades.text);
    painter.drawText(rect.adjusted(cellPadding + (mark.glyph == Glyph::None ? 0 : side + 5), 0, 0, 0), Qt::AlignVCenter,
                     text);
}

int textWidth(const QFont &font, const QString &text)
{
    // By its hash, as a QFont must not outlive the application.
    thread_local QCache<std::pair<size_t, QString>, int> widths(200'000);
    const std::pair key(qHash(font), text);
    if (const int *known = widths.object(key))
        return *known;
    const int width = QFontMetrics(font).horizontalAdvance(text);
    widths.insert(key, new int(width), text.size() + 32);
    return width;
}

QString elided(const QFont &font, const QString &text, int width, Qt::TextElideMode mode)
{
    return textWidth(font, text) < width ? text : QFontMetrics(font).elidedText(text, mode, width);
}

int glyphSize(const QFontMetrics &metrics)
{
    return metrics.height() * 3 / 4;
}

QIcon programIcon()
{
    // QIcon would need Qt's SVG plugins, which Debian 13 packages apart.
    QSvgRenderer drawing(QStringLiteral(":/icons/runboard.svg"));
    QIcon icon;
    for (const int size : {16, 32, 64, 256}) {
        QPixmap pixmap(size, size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        drawing.render(&painter);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

} // namespace runboard
