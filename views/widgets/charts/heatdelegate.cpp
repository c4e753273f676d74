#include "views/widgets/charts/heatdelegate.h"

#include "models/items/heatmapmodel.h"
#include "views/drawing/painting.h"
#include <QFontMetrics>
#include <QMargins>
#include <QPen>
#include <QPointF>
#include <QSizeF>
#include <QStyle>

namespace runboard {
namespace {

constexpr int heatRadius = 3;

void drawTileText(QPainter &painter, const QStyleOptionViewItem &option, const QRect &box, const QModelIndex &index,
                  Glyph glyph, const QColor &ink)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const int glyphWidth = glyphSize(metrics);
    const QString name = index.data(NoteRole).toString();
    QString figure = index.data().toString();
    painter.setPen(ink);

    if (!name.isEmpty()) {
        QRect room = box.adjusted(cellPadding, 0, -cellPadding, 0);
        drawGlyph(painter, QRect(room.left(), room.top(), glyphWidth, room.height()), glyph, ink);
        room.setLeft(room.left() + glyphWidth + 6);
        painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, figure);
        painter.drawText(
            room, Qt::AlignVCenter,
            metrics.elidedText(name, Qt::ElideMiddle, room.width() - metrics.horizontalAdvance(figure) - cellPadding));
        return;
    }
    // A narrow cell keeps "2m" of "2m 33s", and a narrower one only its mark.
    const auto fits = [&] { return glyphWidth + metrics.horizontalAdvance(figure) + 10 <= box.width(); };
    if (!fits())
        figure = figure.front().isDigit() ? figure.section(u' ', 0, 0) : QString();
    if (!fits())
        figure.clear();
    const int textWidth = figure.isEmpty() ? 0 : metrics.horizontalAdvance(figure) + 4;
    const int left = option.rect.center().x() - (glyphWidth + textWidth) / 2;
    drawGlyph(painter, QRect(left, box.top(), glyphWidth, box.height()), glyph, ink);
    painter.drawText(QRect(left + glyphWidth + 4, box.top(), textWidth, box.height()), Qt::AlignVCenter, figure);
}

} // namespace

HeatDelegate::HeatDelegate(bool compact, QObject *parent)
    : QAbstractItemDelegate(parent)
    , m_compact(compact)
{
}

void HeatDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = Theme::of(option.palette);
    const QRect box = option.rect - (m_compact ? QMargins(1, 1, 1, 1) : QMargins(2, 2, 1, 1));
    if (const QVariant value = index.data(HeatmapModel::HeatRole); value.isValid()) {
        const auto heat = value.value<Heat>();
        HeatColours colours = heatColours(heat, theme);
        if (m_compact) {
            // A wall of ticks would drown what matters.
            if (heat.mark.glyph == Glyph::Check)
                colours.ink = blend(colours.fill, colours.ink, 0.25);
            painter->drawPixmap(box.topLeft(),
                                tile(box.size(), painter->device()->devicePixelRatioF(), heat.mark.glyph, colours));
        } else {
            drawBox(*painter, box, colours.fill, {}, heatRadius + 1);
            painter->setFont(heat.mark.tone == Tone::Bad ? fonts::strong(option.font) : option.font);
            drawTileText(*painter, option, box, index, heat.mark.glyph, colours.ink);
        }
    } else if (index.data(HeatmapModel::GapRole).toBool()) {
        drawBox(*painter, QRectF(QRectF(box).center() - QPointF(1.5, 1.5), QSizeF(3, 3)), theme.border, {}, 1.5);
    }

    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_HasFocus)) {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(theme[Tone::Plain].text, 2));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(m_compact ? 1 : 2, m_compact ? 1 : 2, -1, -1), heatRadius,
                                 heatRadius);
        painter->restore();
    }
}

QSize HeatDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const
{
    return option.rect.size();
}

const QPixmap &HeatDelegate::tile(QSize size, double pixelRatio, Glyph glyph, const HeatColours &colours) const
{
    QPixmap &pixmap = m_tiles[qHashMulti(0, size.width(), size.height(), pixelRatio, int(glyph), colours.fill.rgb(),
                                         colours.ink.rgb())];
    if (pixmap.isNull()) {
        pixmap = QPixmap(size * pixelRatio);
        pixmap.setDevicePixelRatio(pixelRatio);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        const QRectF box({}, size);
        drawBox(painter, box, colours.fill, {}, heatRadius);
        drawGlyph(painter, box.adjusted(2.5, 2.5, -2.5, -2.5), glyph, colours.ink);
    }
    return pixmap;
}

} // namespace runboard
