#include "views/widgets/legend.h"

#include "models/domain/text.h"
#include "views/theme/painting.h"

namespace runboard {
namespace {

constexpr int keyGap = 5;
constexpr int entryGap = 10;

} // namespace

Legend::Legend()
{
    setFont(fonts::small(font()));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Legend::setEntries(QList<Entry> entries)
{
    m_entries = std::move(entries);
    QStringList texts;
    for (Entry &entry : m_entries)
        texts.append(entry.text = printable(entry.text));
    setToolTip(plainToolTip(texts.join(u'\n')));
    updateGeometry();
    update();
}

int Legend::widthOf(const Entry &entry) const
{
    return glyphSize(fontMetrics()) + keyGap + fontMetrics().horizontalAdvance(entry.text) + entryGap;
}

QSize Legend::sizeHint() const
{
    int width = 0;
    for (const Entry &entry : m_entries)
        width += widthOf(entry);
    return {width, fontMetrics().height() + 2};
}

QSize Legend::minimumSizeHint() const
{
    return {0, sizeHint().height()};
}

void Legend::paintEvent(QPaintEvent * /*event*/)
{
    const Theme &theme = Theme::of(palette());
    const int side = glyphSize(fontMetrics());
    QPainter painter(this);
    int left = 0;
    for (const Entry &entry : std::as_const(m_entries)) {
        const QRectF key(left, (height() - side) / 2.0, side, side);
        const QRect room(left + side + keyGap, 0, width() - left - side - keyGap, height());
        if (room.width() < side * 2)
            break;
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
        painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(entry.text, Qt::ElideRight, room.width()));
        left += widthOf(entry);
    }
}

} // namespace runboard
