#include "views/widgets/charts/heatmapview.h"

#include "views/drawing/heatmappicture.h"
#include "views/widgets/charts/heatdelegate.h"
#include "views/widgets/controls/exportactions.h"

#include <QAbstractButton>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace runboard {

HeatmapView::HeatmapView(Kind kind, const QString &name)
    : m_kind(kind)
    , m_top(new NestedHeader(Qt::Horizontal,
                             kind == Kind::Pivot ? NestedHeader::Labels::Spanning : NestedHeader::Labels::Milestones,
                             this))
    , m_side(new NestedHeader(Qt::Vertical,
                              kind == Kind::Pivot ? NestedHeader::Labels::Spanning : NestedHeader::Labels::Names, this))
{
    setAccessibleName(name);
    setFont(fonts::small(font()));
    setHorizontalHeader(m_top);
    setVerticalHeader(m_side);
    QTableView::setModel(&m_model);
    setItemDelegate(new HeatDelegate(kind == Kind::History, this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    // The corner button cannot be hidden, as every layout shows it again.
    findChild<QAbstractButton *>()->setMask(QRegion(-1, -1, 1, 1));
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);

    offerCopy(*this, [this] { return heatmapTable(m_model, false); });
    offerPicture(*this, [this] {
        return heatmapPicture(accessibleName(), heatmapTable(m_model, m_kind == Kind::History), font());
    });

    connect(this, &QTableView::activated, this, [this](const QModelIndex &index) {
        if (const QVariant link = index.data(LinkRole); !toggleFold(index.row()) && link.isValid())
            emit linkActivated(link.value<Link>());
    });
    connect(m_side, &QHeaderView::sectionClicked, this, &HeatmapView::toggleFold);
    if (kind == Kind::History) {
        QScrollBar *bar = horizontalScrollBar();
        connect(bar, &QScrollBar::valueChanged, this,
                [this, bar](int value) { m_followsNewest = value == bar->maximum(); });
        connect(bar, &QScrollBar::rangeChanged, this, [this] {
            if (m_followsNewest)
                scrollToNewest();
        });
    }
}

void HeatmapView::setGrid(HeatGrid grid)
{
    const QScopedValueRollback quiet(m_quiet, true);
    m_model.setGrid(std::move(grid));
    fitCells();
    updateGeometry();
}

void HeatmapView::showJob(const std::optional<Link> &link)
{
    const QScopedValueRollback quiet(m_quiet, true);
    const QModelIndex index = link ? m_model.indexOf(*link) : QModelIndex();
    if (index != currentIndex())
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

bool HeatmapView::toggleFold(int row)
{
    const HeatGrid::Header header = m_model.grid().rows.at(size_t(row));
    const bool isHeading = header.fold == HeatGrid::Fold::Open || header.fold == HeatGrid::Fold::Closed;
    if (isHeading)
        emit foldToggled(header.key);
    return isHeading;
}

void HeatmapView::scrollToNewest()
{
    m_followsNewest = true;
    horizontalScrollBar()->setValue(horizontalScrollBar()->maximum());
}

int HeatmapView::tallestRow() const
{
    return m_kind == Kind::Pivot ? fontMetrics().height() * 2 + 2 : fontMetrics().height() + 2;
}

QSize HeatmapView::sizeHint() const
{
    return {QTableView::sizeHint().width(), m_top->sizeHint().height() + m_model.rowCount() * tallestRow() + 2};
}

void HeatmapView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitCells();
}

void HeatmapView::fitCells()
{
    // From the whole size, not the viewport's: that would change with the scroll bars that this brings about.
    const int bar = style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int line = fontMetrics().height();
    const int columns = std::max(1, m_model.columnCount());
    const bool isPivot = m_kind == Kind::Pivot;
    const bool isList = !m_model.grid().labels.isEmpty();
    const int sideLimit = isPivot
        ? std::max(width() * 45 / 100, width() - bar - columns * line * 6)
        : std::clamp(width() - bar - columns * tallestRow(), width() * 38 / 100, width() * 55 / 100);
    const int narrowest = isPivot ? std::clamp(m_top->longestWord() + 5, line * 3, line * 6) : tallestRow();

    m_side->measure(m_side->defaultSectionSize(), sideLimit);
    const int across = width() - m_side->sizeHint().width() - bar;
    const int cellWidth = std::clamp(across / columns, narrowest, line * (isList ? 24 : isPivot ? 12 : 2));
    m_top->measure(cellWidth, height());

    const int down = height() - m_top->sizeHint().height() - (cellWidth * columns > across ? bar : 0) - 2;
    m_side->measure(std::clamp(down / std::max(1, m_model.rowCount()), isPivot ? line + 6 : tallestRow(), tallestRow()),
                    sideLimit);
    updateGeometries();
}

void HeatmapView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    if (const QVariant link = current.data(LinkRole); link.isValid() && !m_quiet)
        emit linkChosen(link.value<Link>());
}

} // namespace runboard
