#include "views/widgets/lists/columnresizer.h"

#include <QMouseEvent>
#include <QStyle>
#include <algorithm>

namespace runboard {

ColumnResizer::ColumnResizer(QHeaderView &header)
    : QObject(&header)
    , m_header(header)
{

    header.viewport()->installEventFilter(this);
    header.viewport()->setMouseTracking(true);
}

bool ColumnResizer::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const auto *mouse = dynamic_cast<QMouseEvent *>(event);
    if (!mouse)
        return false;
    const std::optional<Border> border = m_dragged ? m_dragged : borderAt(mouse->pos().x());
    // Qt needs the rest of a click that began on a title.
    const bool continuesAClick = !m_dragged
        && (event->type() == QEvent::MouseButtonRelease
            || (event->type() == QEvent::MouseMove && mouse->buttons() != Qt::NoButton));
    if (!border || continuesAClick) {
        m_header.viewport()->unsetCursor();
        return false;
    }
    m_header.viewport()->setCursor(Qt::SplitHCursor);
    if (event->type() == QEvent::MouseButtonDblClick)
        emit resetRequested();
    else if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton)
        m_dragged = border;
    else if (event->type() == QEvent::MouseButtonRelease)
        m_dragged.reset();
    else if (m_dragged)
        moveBorder(*m_dragged, mouse->pos().x());
    return true;
}

std::optional<ColumnResizer::Border> ColumnResizer::borderAt(int position) const
{
    const int reach = m_header.style()->pixelMetric(QStyle::PM_HeaderGripMargin, nullptr, &m_header);
    const Border sides(m_header.logicalIndexAt(position - reach), m_header.logicalIndexAt(position + reach));
    return sides.first != sides.second && std::min(sides.first, sides.second) >= 0 ? std::optional(sides)
                                                                                   : std::nullopt;
}

void ColumnResizer::moveBorder(Border border, int position)
{
    const int both = m_header.sectionSize(border.first) + m_header.sectionSize(border.second);
    const int least = std::min(m_header.minimumSectionSize(), both / 2);
    const int left = std::clamp(position - m_header.sectionViewportPosition(border.first), least, both - least);
    setWidth(border.first, left);
    setWidth(border.second, both - left);
}

void ColumnResizer::setWidth(int column, int width)
{
    // The last column that stretches goes on filling the list.
    if (m_header.sectionResizeMode(column) == QHeaderView::Stretch && m_header.stretchSectionCount() == 1)
        return;
    m_header.setSectionResizeMode(column, QHeaderView::Interactive);
    m_header.resizeSection(column, width);
}

} // namespace runboard
