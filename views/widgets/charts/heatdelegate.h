#pragma once

#include "views/drawing/heatcolours.h"
#include <QAbstractItemDelegate>
#include <QObject>
#include <QPainter>
#include <QPixmap>
#include <QStyleOptionViewItem>

namespace runboard {

/// Draws a heatmap's cell: its colour, its mark, and as much text as fits.
class HeatDelegate : public QAbstractItemDelegate
{
public:
    /// A compact cell has only its mark.
    HeatDelegate(bool compact, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    const QPixmap &tile(QSize size, double pixelRatio, Glyph glyph, const HeatColours &colours) const;

    bool m_compact;
    /// Thousands of compact cells are on screen, in a handful of looks.
    mutable QHash<size_t, QPixmap> m_tiles;
};

} // namespace runboard
