#include "views/widgets/controls/flatstyle.h"

#include "views/drawing/painting.h"
#include <QPointF>
#include <QScrollArea>
#include <QStyle>
#include <QStyleOptionHeader>
#include <QStyleOptionMenuItem>

namespace runboard {
namespace {

constexpr int controlRadius = 6;

bool showsFocus(const QStyleOption &option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOptionButton &button)
{
    return button.features.testFlag(QStyleOptionButton::DefaultButton) && button.state.testFlag(QStyle::State_Enabled);
}

/// The scroll bar of a whole page, and not of a view on a card.
bool isOnPage(const QWidget *scrollBar)
{
    return scrollBar && scrollBar->parentWidget()
        && qobject_cast<const QScrollArea *>(scrollBar->parentWidget()->parentWidget());
}

void drawControlPanel(const QStyleOption &option, QPainter *painter)
{
    const Theme &theme = Theme::of(option.palette);
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(&option);
    const bool flat = button && button->features.testFlag(QStyleOptionButton::Flat);
    const bool hot = option.state.testFlag(QStyle::State_Enabled)
        && option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_Sunken);
    QColor fill = hot ? theme.hover : flat ? QColor(Qt::transparent) : theme.card;
    QColor border = flat ? QColor() : theme.border;
    if (button && isPrimary(*button)) {
        border = fill = blend(theme[Tone::Accent].solid, theme[Tone::Plain].text, hot ? 0.15 : 0);
    } else if (button && option.state.testFlag(QStyle::State_On)) {
        fill = theme[Tone::Accent].tint;
        border = flat ? QColor() : theme[Tone::Accent].solid;
    }
    drawBox(*painter, option.rect, fill, showsFocus(option) ? theme[Tone::Accent].text : border, controlRadius);
}

/// A gap between panes shows that it can be dragged when the pointer is on it.
void drawGrip(const QStyleOption &option, QPainter *painter)
{
    if (!option.state.testFlag(QStyle::State_MouseOver))
        return;
    QRect grip({}, option.state.testFlag(QStyle::State_Horizontal) ? QSize(4, 36) : QSize(36, 4));
    grip.moveCenter(option.rect.center());
    drawBox(*painter, grip, Theme::of(option.palette)[Tone::Quiet].solid, {}, 2);
}

void drawRuledStrip(const QStyleOption &option, QPainter *painter)
{
    const Theme &theme = Theme::of(option.palette);
    painter->fillRect(option.rect, theme.card);
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), theme.border);
}

void drawMenuTitle(const QStyleOptionMenuItem &item, QPainter *painter)
{
    const Theme &theme = Theme::of(item.palette);
    drawRuledStrip(item, painter);
    if (item.state.testFlags(QStyle::State_Selected | QStyle::State_Enabled))
        drawBox(*painter, item.rect.adjusted(0, 2, 0, -3), theme[Tone::Accent].tint, {}, controlRadius);
    painter->setPen(theme[item.state.testFlag(QStyle::State_Enabled) ? Tone::Plain : Tone::Quiet].text);
    painter->drawText(item.rect, Qt::AlignCenter | Qt::TextHideMnemonic, item.text);
}

/// The arrow follows the title, so that titles stay in line with their columns.
void drawHeaderTitle(const QStyleOptionHeader &header, QPainter *painter)
{
    const Theme &theme = Theme::of(header.palette);
    const bool sorted = header.sortIndicator != QStyleOptionHeader::None;
    const QRect room = header.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    QRect title;
    painter->setPen(theme[sorted ? Tone::Plain : Tone::Quiet].text);
    painter->drawText(room, int(header.textAlignment), header.text, &title);
    // The border that can be dragged.
    if (header.state.testFlag(QStyle::State_MouseOver))
        painter->fillRect(header.rect.adjusted(header.rect.width() - 1, 6, 0, -6), theme[Tone::Quiet].solid);
    if (sorted) {
        const int x = header.textAlignment.testFlag(Qt::AlignRight) ? title.left() - 8 : title.right() + 9;
        drawChevron(*painter, QPointF(x, room.center().y() + 1),
                    header.sortIndicator == QStyleOptionHeader::SortDown ? Qt::UpArrow : Qt::DownArrow,
                    theme[Tone::Quiet].text);
    }
}

} // namespace

FlatStyle::FlatStyle()
    : QProxyStyle(u"Fusion"_s)
{
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    const Theme &theme = Theme::of(option->palette);
    switch (element) {
    case PE_PanelLineEdit:
        return drawBox(*painter, option->rect, theme.card,
                       option->state.testFlag(State_HasFocus) ? theme[Tone::Accent].solid : theme.border,
                       controlRadius);
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children))
            drawChevron(*painter, QRectF(option->rect).center(),
                        option->state.testFlag(State_Open) ? Qt::DownArrow : Qt::RightArrow, theme[Tone::Quiet].text);
        return;
    case PE_IndicatorCheckBox: {
        const bool on = option->state.testFlag(State_On);
        drawBox(*painter, option->rect, on ? theme[Tone::Accent].solid : theme.card,
                theme[on ? Tone::Accent : Tone::Quiet].solid, 3);
        return drawGlyph(*painter, option->rect.adjusted(2, 2, -2, -2), on ? Glyph::Check : Glyph::None, theme.onSolid);
    }
    case PE_PanelItemViewRow:
    case PE_PanelScrollAreaCorner:
    case PE_FrameFocusRect:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
    if (element == CE_PushButton && button) {
        drawControlPanel(*button, painter);
        drawButtonLabel(*button, painter, widget);
    } else if (element == CE_Header && header) {
        drawRuledStrip(*header, painter);
        drawHeaderTitle(*header, painter);
    } else if (element == CE_MenuBarItem) {
        drawMenuTitle(*qstyleoption_cast<const QStyleOptionMenuItem *>(option), painter);
    } else if (element == CE_HeaderEmptyArea || element == CE_MenuBarEmptyArea) {
        drawRuledStrip(*option, painter);
    } else if (element == CE_Splitter) {
        drawGrip(*option, painter);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawButtonLabel(const QStyleOptionButton &button, QPainter *painter, const QWidget *widget) const
{
    const Theme &theme = Theme::of(button.palette);
    QColor colour = button.palette.color(widget ? widget->foregroundRole() : QPalette::ButtonText);
    if (isPrimary(button))
        colour = theme.onSolid;
    else if (button.state.testFlag(State_On))
        colour = theme[Tone::Accent].text;

    QStyleOptionButton label = button;
    label.features.setFlag(QStyleOptionButton::HasMenu, false);
    label.palette.setColor(QPalette::ButtonText, colour);
    if (button.features.testFlag(QStyleOptionButton::HasMenu)) {
        label.rect.adjust(0, 0, -12, 0);
        drawChevron(*painter, QPointF(button.rect.right() - 12, button.rect.center().y() + 1), Qt::DownArrow, colour);
    }
    QProxyStyle::drawControl(CE_PushButtonLabel, &label, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    const Theme &theme = Theme::of(option->palette);
    if (control == CC_ComboBox) {
        drawControlPanel(*option, painter);
        drawChevron(*painter, QPointF(option->rect.right() - 13, option->rect.center().y() + 1), Qt::DownArrow,
                    theme[Tone::Quiet].text);
    } else if (control == CC_ScrollBar) {
        const QColor handle =
            blend(theme.border, theme[Tone::Quiet].solid, option->state.testFlag(State_MouseOver) ? 1 : 0.45);
        painter->fillRect(option->rect, isOnPage(widget) ? theme.window : theme.card);
        drawBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3), handle,
                {}, 3);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return option->rect.adjusted(10, 0, -22, 0);
    return QProxyStyle::subControlRect(control, option, part, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                                  const QWidget *widget) const
{
    const int controlHeight = option->fontMetrics.height() + 13;
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    if (type == CT_PushButton && button)
        return button->features.testFlag(QStyleOptionButton::Flat) ? QSize(contents.width() + 14, controlHeight - 6)
                                                                   : QSize(contents.width() + 22, controlHeight);
    if (type == CT_ComboBox || type == CT_LineEdit)
        return {contents.width() + 36, controlHeight};
    if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option); header && type == CT_HeaderSection)
        return {option->fontMetrics.horizontalAdvance(header->text) + 2 * cellPadding + 8, controlHeight};
    return QProxyStyle::sizeFromContents(type, option, contents, widget);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    if (metric == PM_ScrollBarExtent)
        return 12;
    return metric == PM_MenuButtonIndicator ? 14 : QProxyStyle::pixelMetric(metric, option, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *data) const
{
    if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons
        || hint == SH_ItemView_ActivateItemOnSingleClick || hint == SH_UnderlineShortcut)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace runboard
