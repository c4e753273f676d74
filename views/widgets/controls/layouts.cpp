#include "views/widgets/controls/layouts.h"

#include <QFrame>
#include <QSizePolicy>
#include <QStyle>
#include <algorithm>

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

FoldingRow::FoldingRow(QLayout *first, QLayout *second, int firstStretch)
    : m_first(first)
    , m_second(second)
    , m_both(row({{first, firstStretch}, {second, 1 - firstStretch}}, firstStretch > 0 ? 8 : 2))
{
    setLayout(m_both);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize FoldingRow::minimumSizeHint() const
{
    return {std::max(m_first->minimumSize().width(), m_second->minimumSize().width()), sizeHint().height()};
}

bool FoldingRow::event(QEvent *event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        const bool fits =
            m_first->minimumSize().width() + m_both->spacing() + m_second->minimumSize().width() <= width();
        const auto direction = fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom;
        m_both->setDirection(direction);
        // Above a page that wants all the room, a size hint alone is not enough.
        setMinimumHeight(m_both->minimumSize().height());
    }
    return QWidget::event(event);
}

OverflowArea::OverflowArea(QStackedWidget *stack)
    : m_stack(stack)
{
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidget(stack);
    connect(stack, &QStackedWidget::currentChanged, this, &OverflowArea::fit);
}

bool OverflowArea::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_stack && event->type() == QEvent::LayoutRequest)
        fit();
    return QScrollArea::eventFilter(watched, event);
}

void OverflowArea::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    fit();
}

void OverflowArea::fit()
{
    // QScrollArea's own resizing would make room for the largest of all pages, at the height that it would like.
    const QWidget *page = m_stack->currentWidget();
    QSize least = page ? page->minimumSizeHint().grownBy(m_stack->contentsMargins()) : QSize();
    // That counts one line for a label that wraps.
    least.rheight() += 2 * fontMetrics().height();
    QSize room = maximumViewportSize();
    if (least.height() > room.height())
        room.rwidth() -= style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    if (least.width() > room.width())
        room.rheight() -= style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    m_stack->resize(room.expandedTo(least));
}

} // namespace runboard
