#include "views/widgets/lists/celldelegate.h"

#include "views/drawing/painting.h"

#include <QWidget>

namespace runboard {
namespace {

constexpr int glyphGap = 7;
constexpr int noteGap = 10;

/// Keeps one long branch name from crowding out the other columns, above all in a narrow list.
int widestFittedText(const QWidget &list, const QFontMetrics &metrics)
{
    return std::clamp(list.width() / 6, 18 * metrics.averageCharWidth(), 30 * metrics.averageCharWidth());
}

QFont cellFont(const QFont &usual, CellStyle style)
{
    if (style == CellStyle::Plain || style == CellStyle::Action)
        return usual;
    QFont font = fonts::strong(usual, style == CellStyle::Pill ? 0.9 : style == CellStyle::Heading ? 0.82 : 1);
    if (style == CellStyle::Heading)
        font.setCapitalization(QFont::AllUppercase);
    return font;
}

constexpr int barStep = 4;

void drawBars(QPainter &painter, const QRect &room, const QList<int> &bars, Tone tone, const Theme &theme)
{
    const int tallest = std::min(22, room.height() - 8);
    const int most = std::ranges::max(bars);
    const int bottom = room.center().y() + tallest / 2;
    for (int left = room.left(); const int count : bars) {
        const int height = count > 0 ? std::max(4, tallest * count / most) : 1;
        painter.fillRect(left, bottom - height, barStep - 1, height, count > 0 ? theme[tone].solid : theme.border);
        left += barStep;
    }
}

constexpr int shareWidth = 100;
constexpr int tileStep = 8;

/// A pass is lower than a failure, so that the shape says what the colour does. A plain tile is a gap.
void drawTiles(QPainter &painter, const QRect &room, const QList<Tone> &tiles, const Theme &theme)
{
    for (int left = room.right() - int(tiles.size()) * tileStep; const Tone tone : tiles) {
        const int height = tone == Tone::Plain ? 2 : tone == Tone::Good ? 9 : tone == Tone::Warning ? 13 : 17;
        drawBox(painter, QRect(left, room.center().y() + 9 - height, tileStep - 2, height),
                tone == Tone::Plain      ? theme.border
                    : tone == Tone::Good ? blend(theme[tone].tint, theme[tone].solid, 0.2)
                                         : theme[tone].solid,
                {}, 2);
        left += tileStep;
    }
}

} // namespace

CellDelegate::CellDelegate(Notes notes, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_notes(notes)
{
}

void CellDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = Theme::of(option.palette);
    const auto style = index.data(StyleRole).value<CellStyle>();
    const auto mark = index.data(MarkRole).value<Mark>();
    const QString note = index.data(NoteRole).toString();
    QRect room = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    if (const QVariant bars = index.data(BarsRole); bars.isValid())
        return drawBars(*painter, room, bars.value<QList<int>>(), index.data(ToneRole).value<Tone>(), theme);
    if (const QVariant tiles = index.data(TilesRole); tiles.isValid())
        return drawTiles(*painter, room, tiles.value<QList<Tone>>(), theme);
    if (const QVariant share = index.data(ShareRole); share.isValid())
        return drawBox(*painter,
                       QRectF(room.left(), room.center().y() - 5, std::max(2.0, room.width() * share.toDouble()), 11),
                       blend(theme[Tone::Accent].tint, theme[Tone::Accent].solid, 0.5), {}, 2);
    painter->setFont(cellFont(option.font, style));
    const QFontMetrics metrics = painter->fontMetrics();
    if (style == CellStyle::Pill)
        return drawPill(
            *painter,
            QStyle::alignedRect(option.direction, Qt::AlignVCenter, {room.width(), metrics.height() + 7}, room), mark,
            index.data().toString(), theme);

    if (mark.glyph != Glyph::None) {
        drawGlyph(*painter, QRect(room.left(), room.top(), glyphSize(metrics), room.height()), mark.glyph,
                  theme[mark.tone].text);
        room.setLeft(room.left() + glyphSize(metrics) + glyphGap);
    }

    if (style == CellStyle::Heading)
        room.setTop(room.top() + room.height() / 4);
    QRect noteRoom = room;
    if (m_notes == Notes::BelowText && !note.isEmpty()) {
        room.setTop(room.center().y() - metrics.height());
        room.setHeight(metrics.height());
        noteRoom = room.translated(0, metrics.height() + 2);
    } else if (m_notes == Notes::AtRight && !note.isEmpty()) {
        noteRoom.setLeft(room.right() - textWidth(painter->font(), note));
        room.setRight(noteRoom.left() - glyphGap);
    }

    const QString text = elided(painter->font(), index.data().toString(), room.width(), option.textElideMode);
    painter->setPen(theme[index.data(ToneRole).value<Tone>()].text);
    painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt(), text);

    if (m_notes == Notes::AfterText)
        noteRoom.setLeft(room.left() + textWidth(painter->font(), text) + noteGap);
    if (!note.isEmpty() && (m_notes == Notes::AtRight || noteRoom.width() > 2 * noteGap)) {
        painter->setFont(option.font);
        painter->setPen(theme[Tone::Quiet].text);
        painter->drawText(noteRoom, Qt::AlignVCenter, elided(option.font, note, noteRoom.width() + 1));
    }
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const auto style = index.data(StyleRole).value<CellStyle>();
    const QFont font = cellFont(option.font, style);
    const QFontMetrics metrics(font);
    const int text = textWidth(font, index.data().toString());
    const int note = textWidth(font, index.data(NoteRole).toString());
    const bool twoLines = m_notes == Notes::BelowText;
    const int words = twoLines ? std::max(text, note) : text + (note > 0 ? noteGap + note : 0);
    const int mark = index.data(MarkRole).value<Mark>().glyph == Glyph::None ? 0 : glyphSize(metrics) + glyphGap;
    const int padding = (style == CellStyle::Pill ? 4 : 2) * cellPadding + 2;
    const auto drawn = int(index.data(BarsRole).value<QList<int>>().size() * barStep
                           + index.data(TilesRole).value<QList<Tone>>().size() * tileStep
                           + (index.data(ShareRole).isValid() ? shareWidth : 0));
    return {(drawn > 0 ? drawn : mark + std::min(words, widestFittedText(*option.widget, metrics))) + padding,
            option.fontMetrics.height() * (twoLines ? 2 : 1) + (m_notes == Notes::AtRight ? 11 : 14)};
}

} // namespace runboard
