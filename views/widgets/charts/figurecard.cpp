#include "views/widgets/charts/figurecard.h"

#include "views/drawing/theme.h"
#include "views/widgets/controls/layouts.h"
#include <QPainter>
#include <QPen>
#include <QPolygonF>
#include <QSizePolicy>

namespace runboard {

FigureCard::FigureCard(const QString &title, Tone tone)
    : m_tone(tone)
{
    m_plot->setFixedHeight(fontMetrics().height() * 3 / 2);
    setContent(column({m_title, m_value, m_plot, m_remark}, 2));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setAccessibleName(title);
}

void FigureCard::setFigure(const HeadlineFigure &figure)
{
    m_title->setText(dotted({accessibleName(), figure.subject}));
    m_value->setText(figure.value);
    m_remark->setText(figure.remark);
    m_course = figure.course;
    update();
}

void FigureCard::paintEvent(QPaintEvent *event)
{
    Card::paintEvent(event);
    if (m_course.size() < 2)
        return;
    // At least half of the way down to zero, so that a steady figure does not look wild.
    const double highest = std::ranges::max(m_course);
    const double range = std::max({highest - std::ranges::min(m_course), highest / 2, 1e-9});
    const QRectF plot = m_plot->geometry().adjusted(1, 2, -1, -2);
    QPolygonF line;
    for (const double value : m_course) {
        line.append({plot.left() + plot.width() * double(line.size()) / double(m_course.size() - 1),
                     highest > 0 ? plot.top() + plot.height() * (highest - value) / range : plot.bottom()});
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Theme::of(palette())[m_tone].solid, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
}

} // namespace runboard
