#include "views/widgets/lists/columnmenu.h"

#include "models/domain/base/text.h"
#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QTreeView>

namespace runboard {

ColumnResizer::ColumnResizer(QHeaderView &header)
    : QObject(&header)
    , m_header(header)
{
    for (int column = 0; column < header.count(); ++column)
        m_usualModes.append(header.sectionResizeMode(column));
    header.viewport()->installEventFilter(this);
    header.viewport()->setMouseTracking(true);
}

void ColumnResizer::reset()
{
    for (int column = 0; column < m_usualModes.size(); ++column)
        m_header.setSectionResizeMode(column, m_usualModes.at(column));
    emit m_header.geometriesChanged();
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
        reset();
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

void offerColumns(QTreeView &list)
{
    QHeaderView *header = list.header();
    header->setSectionsMovable(true);
    auto *shown = new QMenu(Tr::tr("Columns"), &list);
    auto *sorted = new QMenu(Tr::tr("Sort by"), &list);
    for (QWidget *owner : std::initializer_list<QWidget *>{&list, header})
        owner->addActions({shown->menuAction(), sorted->menuAction()});
    header->setContextMenuPolicy(Qt::ActionsContextMenu);

    for (int column = 0; column < header->count(); ++column) {
        const QString title = list.model()->headerData(column, Qt::Horizontal).toString();
        if (title.isEmpty())
            continue;
        QAction *show =
            shown->addAction(title, header, [header, column](bool on) { header->setSectionHidden(column, !on); });
        show->setCheckable(true);
        // The first has the branches of a tree, and a wide one fills the list.
        show->setEnabled(column > 0 && header->sectionResizeMode(column) != QHeaderView::Stretch);
        QObject::connect(shown, &QMenu::aboutToShow, show, [=] { show->setChecked(!header->isSectionHidden(column)); });
        sorted->addAction(title, header, [header, column] {
            const bool turns =
                header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
            header->setSortIndicator(column, turns ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
    shown->addSeparator();
    shown->addAction(Tr::tr("Reset widths"), header, [resizer = new ColumnResizer(*header)] { resizer->reset(); });
    sorted->addSeparator();
    sorted->addAction(Tr::tr("Default order"), header, [header] { header->setSortIndicator(-1, Qt::AscendingOrder); });
}

} // namespace runboard
