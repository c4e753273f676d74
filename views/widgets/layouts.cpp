#include "views/widgets/layouts.h"

namespace runboard {
namespace {

QBoxLayout *boxLayout(QBoxLayout::Direction direction, std::initializer_list<LayoutItem> items, int spacing)
{
    auto *box = new QBoxLayout(direction);
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const LayoutItem &item : items) {
        if (const auto *widget = std::get_if<QWidget *>(&item.content))
            box->addWidget(*widget, item.stretch);
        else if (const auto *layout = std::get_if<QLayout *>(&item.content))
            box->addLayout(*layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

} // namespace

QBoxLayout *row(std::initializer_list<LayoutItem> items, int spacing)
{
    return boxLayout(QBoxLayout::LeftToRight, items, spacing);
}

QBoxLayout *column(std::initializer_list<LayoutItem> items, int spacing)
{
    return boxLayout(QBoxLayout::TopToBottom, items, spacing);
}

QWidget *boxed(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

} // namespace runboard
