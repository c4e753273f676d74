#include "views/widgets/controls/card.h"

#include "views/drawing/painting.h"
#include "views/widgets/controls/layouts.h"
#include <QFrame>
#include <QMargins>

namespace runboard {

Card::Card(QLayout *content)
{
    if (content)
        setContent(content);
}

void Card::setContent(QLayout *content)
{
    content->setContentsMargins(16, 12, 16, 12);
    setLayout(content);
}

void Card::setEdge(Tone tone)
{
    m_edge = tone;
    update();
}

void Card::paintEvent(QPaintEvent * /*event*/)
{
    constexpr int radius = 8;
    const Theme &theme = Theme::of(palette());
    QPainter painter(this);
    drawBox(painter, rect(), theme.card, theme.border, radius);
    if (m_edge != Tone::Plain) {
        painter.setClipRect(0, 0, 4, height());
        drawBox(painter, rect(), theme[m_edge].solid, {}, radius);
    }
}

Bar::Bar(Qt::Edge hairline)
    : m_hairline(hairline)
{
}

void Bar::paintEvent(QPaintEvent * /*event*/)
{
    const Theme &theme = Theme::of(palette());
    QPainter painter(this);
    painter.fillRect(rect(), theme.border);
    painter.fillRect(
        rect() - QMargins(0, m_hairline == Qt::TopEdge, m_hairline == Qt::RightEdge, m_hairline == Qt::BottomEdge),
        theme.card);
}

QScrollArea *scrolling(QLayout *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(boxed(content));
    area->widget()->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

} // namespace runboard
