#pragma once

#include "views/drawing/theme.h"

#include <QIcon>
#include <QPainter>

namespace runboard {

inline constexpr int cellPadding = 8;

/// An invalid `border` draws none.
void drawBox(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border, double radius);
/// Drawn, not taken from a font, so that every system has every shape.
void drawGlyph(QPainter &painter, const QRectF &rect, Glyph glyph, const QColor &colour);
void drawChevron(QPainter &painter, QPointF centre, Qt::ArrowType direction, const QColor &colour);

void drawPill(QPainter &painter, const QRect &rect, Mark mark, const QString &text, const Theme &theme);

/// These remember what they have measured, as shaping text is most of the cost of laying out and painting a list.
int textWidth(const QFont &font, const QString &text);
QString elided(const QFont &font, const QString &text, int width, Qt::TextElideMode mode = Qt::ElideRight);

/// The side of a glyph that goes with this text.
int glyphSize(const QFontMetrics &metrics);

QIcon programIcon();

} // namespace runboard
