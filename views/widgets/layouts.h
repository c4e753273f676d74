#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <variant>

namespace runboard {

inline constexpr int cardGap = 14;

/// A widget or a layout with its stretch; with neither, empty space that stretches.
struct LayoutItem
{
    LayoutItem(QWidget *widget, int stretchFactor = 0)
        : content(widget)
        , stretch(stretchFactor)
    {
    }
    LayoutItem(QLayout *layout, int stretchFactor = 0)
        : content(layout)
        , stretch(stretchFactor)
    {
    }
    LayoutItem() = default;

    std::variant<std::monostate, QWidget *, QLayout *> content;
    int stretch = 1;
};

inline const LayoutItem stretch;

/// Layouts without margins, written in the shape of the screen.
QBoxLayout *row(std::initializer_list<LayoutItem> items, int spacing = 8);
QBoxLayout *column(std::initializer_list<LayoutItem> items, int spacing = 8);
QWidget *boxed(QLayout *layout);

} // namespace runboard
