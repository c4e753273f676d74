#include "views/widgets/controls/legend.h"

#include "models/domain/base/text.h"
#include "views/drawing/painting.h"
#include <QLineF>
#include <QPen>
#include <QSizePolicy>

namespace runboard {
namespace {

constexpr int keyGap = 5;
constexpr int entryGap = 10;

} // namespace

Legend::Legend()
{
    setFont(fonts::small(font()));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
}

void Legend::setEntries(QList<Entry> entries)
{
    m_entries = std::move(entries);
    for (Entry &entry : m_entries)
        entry.text = printable(entry.text);
    updateGeometry();
    update();
}

QList<QRect> Legend::places(int width) const
{
    QList<QRect> rects;
    QRect next(0, 0, 0, fontMetrics().height() + 1);
    for (const Entry &entry : m_entries) {
        next.setWidth(std::min(width, glyphSize(fontMetrics()) + keyGap + textWidth(font(), entry.text) + 1));
        if (next.right() >= width)
            next.moveTo(0, next.bottom() + 1);
        rects.append(next);
        next.translate(next.width() + entryGap, 0);
    }
    return rects;
}

QSize Legend::sizeHint() const
{
    const QList<QRect> line = places(QWIDGETSIZE_MAX);
    return {line.isEmpty() ? 0 : line.last().right() + 1, fontMetrics().height() + 1};
}

QSize Legend::minimumSizeHint() const
{
    return {0, sizeHint().height()};
}

int Legend::heightForWidth(int width) const
{
    return m_entries.isEmpty() ? sizeHint().height() : places(width).last().bottom() + 1;
}

void Legend::paintEvent(QPaintEvent * /*event*/)
{
    const Theme &theme = Theme::of(palette());
    const int side = glyphSize(fontMetrics());
    const QList<QRect> rects = places(width());
    QPainter painter(this);
    painter.translate(0, std::max(0, height() - heightForWidth(width())) / 2.0);
    for (auto rect = rects.begin(); const Entry &entry : std::as_const(m_entries)) {
        const QRectF key(rect->left(), rect->center().y() + 1 - side / 2.0, side, side);
        const QRect room = (rect++)->adjusted(side + keyGap, 0, 0, 0);
        if (entry.key == Entry::Key::Mark) {
            drawGlyph(painter, key, entry.mark.glyph, theme[entry.mark.tone].text);
        } else if (entry.key == Entry::Key::Square) {
            drawBox(painter, key.adjusted(1, 1, 0, -1), entry.colour, {}, 2);
        } else {
            painter.setPen(
                QPen(entry.colour, 2, entry.key == Entry::Key::Dashes ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
            painter.drawLine(QLineF(key.left(), key.center().y(), key.right(), key.center().y()));
        }
        painter.setPen(theme[Tone::Quiet].text);
        painter.drawText(room, Qt::AlignVCenter, elided(font(), entry.text, room.width()));
    }
}

} // namespace runboard
