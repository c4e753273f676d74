#include "views/widgets/lists/celldelegate.h"

#include "models/items/tablemodel.h"
#include "views/drawing/painting.h"
#include <QFontMetrics>
#include <QStyle>
#include <QWidget>

namespace runboard {

namespace {

constexpr int glyphGap = 7;
constexpr int noteGap = 10;
constexpr int barStep = 4;
constexpr int tileStep = 8;
constexpr int shareWidth = 100;

/// Keeps one long branch name from crowding out the other columns, above all in a narrow list.
int widestFittedText(const QWidget &list, const QFontMetrics &metrics)
{
    return std::clamp(list.width() / 6, 18 * metrics.averageCharWidth(), 30 * metrics.averageCharWidth());
}

QFont cellFont(const QFont &usual, CellStyle style)
{
    if (style == CellStyle::Heading) {
        QFont font = fonts::strong(usual, 0.82);
        font.setCapitalization(QFont::AllUppercase);
        return font;
    }
    if (style == CellStyle::Pill)
        return fonts::strong(usual, 0.9);
    return style == CellStyle::Strong ? fonts::strong(usual) : usual;
}

void drawBars(QPainter &painter, const QRect &room, const Cell &cell, const Theme &theme)
{
    const int tallest = std::min(22, room.height() - 8);
    const int bottom = room.center().y() + tallest / 2;
    for (int left = room.left(); const int count : cell.bars) {
        const int height = count > 0 ? std::max(4, tallest * count / std::ranges::max(cell.bars)) : 1;
        painter.fillRect(left, bottom - height, barStep - 1, height, count > 0 ? theme[cell.tone].solid : theme.border);
        left += barStep;
    }
}

/// A pass is lower than a failure, so that the shape says what the colour does.
std::pair<int, QColor> tileLook(Tone tone, const Theme &theme)
{
    if (tone == Tone::Plain)
        return {2, theme.border};
    if (tone == Tone::Good)
        return {8, blend(theme[tone].tint, theme[tone].solid, 0.2)};
    return {tone == Tone::Warning ? 12 : 16, theme[tone].solid};
}

/// At the right, as many of the latest as fit. Returns their width.
int drawTiles(QPainter &painter, const QRect &room, const QList<Tone> &tiles, const Theme &theme)
{
    const QList<Tone> shown = tiles.last(std::clamp<qsizetype>(room.width() / tileStep, 0, tiles.size()));
    for (int left = room.right() + 2 - int(shown.size()) * tileStep; const Tone tone : shown) {
        const auto [height, colour] = tileLook(tone, theme);
        drawBox(painter, QRect(left, room.center().y() + 9 - height, tileStep - 2, height), colour, {}, 2);
        left += tileStep;
    }
    return int(shown.size()) * tileStep;
}

void drawPicture(QPainter &painter, const QRect &room, const Cell &cell, const Theme &theme)
{
    drawBars(painter, room, cell, theme);
    drawTiles(painter, room, cell.tiles, theme);
    if (cell.share)
        drawBox(painter, QRectF(room.left(), room.center().y() - 5, std::max(2.0, room.width() * *cell.share), 11),
                blend(theme[Tone::Accent].tint, theme[Tone::Accent].solid, 0.5), {}, 2);
}

/// These two return the width that they take, with the space after it.
int drawMark(QPainter &painter, const QRect &line, Mark mark, const Theme &theme)
{
    if (mark.glyph == Glyph::None)
        return 0;
    const int side = glyphSize(painter.fontMetrics());
    drawGlyph(painter, QRect(line.left(), line.top(), side, line.height()), mark.glyph, theme[mark.tone].text);
    return side + glyphGap;
}

int drawBadge(QPainter &painter, const QRect &line, const Cell &badge, const QFont &usual, const Theme &theme)
{
    painter.setFont(cellFont(usual, CellStyle::Pill));
    const int width = textWidth(painter.font(), printable(badge.text)) + 2 * cellPadding + 1;
    drawPill(painter, QRect(line.left(), line.top() - 1, width, line.height() + 2), {Glyph::None, badge.mark.tone},
             printable(badge.text), theme);
    return width + glyphGap;
}

} // namespace

CellDelegate::CellDelegate(Notes notes, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_notes(notes)
{
}

void CellDelegate::setLayout(Notes notes, int badgeHost)
{
    m_notes = notes;
    m_badgeHost = badgeHost;
}

void CellDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = Theme::of(option.palette);
    const Cell &cell = cellAt(index);
    const int line = option.fontMetrics.height();
    QRect room = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    if (cell.style == CellStyle::Picture)
        return drawPicture(*painter, room, cell, theme);
    const QFont font = cellFont(option.font, cell.style);
    painter->setFont(font);
    if (cell.style == CellStyle::Pill)
        return drawPill(*painter,
                        QStyle::alignedRect(option.direction, Qt::AlignVCenter, {room.width(), line + 5}, room),
                        cell.mark, printable(cell.text), theme);

    const Cell badge = index.column() == m_badgeHost ? cellAt(index.siblingAtColumn(0)) : Cell();
    const bool hasPill = badge.style == CellStyle::Pill;
    const bool showsBadgeMark = !hasPill && badge.mark.glyph != Glyph::None;
    room.setLeft(room.left() + drawMark(*painter, room, showsBadgeMark ? badge.mark : cell.mark, theme));
    if (cell.style == CellStyle::Heading)
        room.setTop(room.top() + room.height() / 4);

    const QString note = printable(cell.note);
    QRect noteRoom = room;
    if (m_notes == Notes::BelowText && !note.isEmpty()) {
        room = QRect(room.left(), room.center().y() - line, room.width(), line);
        noteRoom = room.translated(0, line + 3);
        const int tiles = drawTiles(*painter, noteRoom.adjusted(noteRoom.width() * 2 / 3, 0, 0, 0), cell.tiles, theme);
        noteRoom.setRight(noteRoom.right() - (tiles > 0 ? tiles + glyphGap : 0));
    } else if (m_notes == Notes::AtRight && !note.isEmpty()) {
        noteRoom.setLeft(room.right() - textWidth(font, note));
        room.setRight(noteRoom.left() - glyphGap);
    }
    if (hasPill) {
        const QRect first = QStyle::alignedRect(option.direction, Qt::AlignVCenter, {room.width(), line}, room);
        room.setLeft(room.left() + drawBadge(*painter, first, badge, option.font, theme));
    }

    const QString text = elided(font, printable(cell.text), room.width(), option.textElideMode);
    const int alignment = index.data(Qt::TextAlignmentRole).toInt();
    painter->setFont(font);
    painter->setPen(theme[cell.tone].text);
    painter->drawText(room, alignment, text);
    if (m_notes == Notes::AfterText)
        noteRoom.setLeft(room.left() + textWidth(font, text) + noteGap);
    if (!note.isEmpty() && (m_notes == Notes::AtRight || noteRoom.width() > 2 * noteGap)) {
        painter->setFont(option.font);
        painter->setPen(theme[Tone::Quiet].text);
        painter->drawText(noteRoom, alignment, elided(option.font, note, noteRoom.width() + 1));
    }
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Cell &cell = cellAt(index);
    const bool hasTwoLines = m_notes == Notes::BelowText && index.flags() != Qt::NoItemFlags;
    const int height = option.fontMetrics.height() * (hasTwoLines ? 2 : 1) + (m_notes == Notes::AtRight ? 11 : 14);
    const int padding = (cell.style == CellStyle::Pill ? 4 : 2) * cellPadding + 2;
    if (cell.style == CellStyle::Picture)
        return {int(cell.bars.size() * barStep + cell.tiles.size() * tileStep) + (cell.share ? shareWidth : 0)
                    + padding,
                height};

    const QFont font = cellFont(option.font, cell.style);
    const int text = textWidth(font, cell.text);
    const int note = cell.note.isEmpty() ? 0 : textWidth(font, cell.note);
    const int words = hasTwoLines || note == 0 ? std::max(text, note) : text + noteGap + note;
    const int mark = cell.mark.glyph == Glyph::None ? 0 : glyphSize(option.fontMetrics) + glyphGap;
    return {mark + std::min(words, widestFittedText(*option.widget, option.fontMetrics)) + padding, height};
}

} // namespace runboard
