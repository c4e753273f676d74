#pragma once

#include <QBoxLayout>
#include <QEvent>
#include <QLayout>
#include <QObject>
#include <QResizeEvent>
#include <QScrollArea>
#include <QStackedWidget>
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

/// What keeps a small window or a large font from cutting anything off.
namespace runboard {

/// Two rows of controls: side by side where they fit, else one under the other.
class FoldingRow : public QWidget
{
public:
    /// With a `firstStretch` of 0, the second follows the first closely.
    FoldingRow(QLayout *first, QLayout *second, int firstStretch = 1);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;

private:
    QLayout *m_first;
    QLayout *m_second;
    QBoxLayout *m_both;
};

/// Gives a stack all of its room, and scrolls only if the page on show needs more.
class OverflowArea : public QScrollArea
{
public:
    explicit OverflowArea(QStackedWidget *stack);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void fit();

    QStackedWidget *m_stack;
};

} // namespace runboard
