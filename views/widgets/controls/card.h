#pragma once

#include "models/topics/output/mark.h"
#include <QLayout>
#include <QPaintEvent>
#include <QScrollArea>
#include <QWidget>

namespace runboard {

/// A rounded surface on the page.
class Card : public QWidget
{
public:
    explicit Card(QLayout *content = nullptr);

    void setContent(QLayout *content);
    /// A coloured edge on the left; none for `Tone::Plain`.
    void setEdge(Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_edge = Tone::Plain;
};

/// A bar along the window's edge, with a hairline towards the page.
class Bar : public QWidget
{
public:
    explicit Bar(Qt::Edge hairline);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Qt::Edge m_hairline;
};

/// A scroll area for a column of cards, with the background of what it lies on.
QScrollArea *scrolling(QLayout *content);

} // namespace runboard
