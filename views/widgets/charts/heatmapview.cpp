#include "views/widgets/charts/heatmapview.h"

#include "models/domain/base/text.h"
#include "views/drawing/heatmappicture.h"
#include "views/widgets/charts/heatdelegate.h"
#include "views/widgets/controls/exportactions.h"
#include <QAbstractButton>
#include <QFrame>
#include <QItemSelectionModel>
#include <QRegion>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSizePolicy>
#include <QStyle>

namespace runboard {

namespace {

NestedHeader::Labels topLabelsOf(HeatmapView::Kind kind)
{
    if (kind == HeatmapView::Kind::History)
        return NestedHeader::Labels::Milestones;
    return kind == HeatmapView::Kind::Pivot ? NestedHeader::Labels::Spanning : NestedHeader::Labels::Names;
}

} // namespace

HeatmapView::HeatmapView(Kind kind, const QString &name)
    : m_kind(kind)
    , m_top(new NestedHeader(Qt::Horizontal, topLabelsOf(kind), this))
    , m_side(new NestedHeader(Qt::Vertical,
                              kind == Kind::Pivot ? NestedHeader::Labels::Spanning : NestedHeader::Labels::Names, this))
{
    setAccessibleName(name);
    setFont(fonts::small(font()));
    setHorizontalHeader(m_top);
    setVerticalHeader(m_side);
    QTableView::setModel(&m_model);
    setItemDelegate(new HeatDelegate(kind != Kind::Pivot, this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    // The corner button cannot be hidden, as every layout shows it again.
    findChild<QAbstractButton *>()->setMask(QRegion(-1, -1, 1, 1));
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);

    offerCopy(*this, [this] { return HeatTable::of(m_model.grid(), false, m_model.measure()).plainRows(); });
    offerPicture(*this, [this] {
        return heatmapPicture(accessibleName(), HeatTable::of(m_model.grid(), m_kind != Kind::Pivot, m_model.measure()),
                              font());
    });

    connect(this, &QTableView::activated, this, [this](const QModelIndex &index) {
        const HeatGrid &grid = m_model.grid();
        if (toggleFold(grid.rows.at(size_t(index.row()))) || toggleFold(grid.columns.at(size_t(index.column()))))
            return;
        if (const QVariant link = index.data(LinkRole); link.isValid())
            emit linkActivated(link.value<Link>());
    });
    connect(m_top, &QHeaderView::sectionClicked, this,
            [this](int column) { toggleFold(m_model.grid().columns.at(size_t(column))); });
    connect(m_side, &QHeaderView::sectionClicked, this, [this](int row) {
        if (const HeatGrid::Header header = m_model.grid().rows.at(size_t(row)); !toggleFold(header))
            emit rowChosen(header.key);
    });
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
}

void HeatmapView::showJob(const std::optional<Link> &link)
{
    const QScopedValueRollback quiet(m_quiet, true);
    const QModelIndex index = link ? m_model.indexOf(*link) : QModelIndex();
    if (index != currentIndex())
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

bool HeatmapView::toggleFold(const HeatGrid::Header &header)
{
    const bool isHeading = header.fold == HeatGrid::Fold::Open || header.fold == HeatGrid::Fold::Closed;
    if (isHeading)
        emit foldToggled(QString(header.key));
    return isHeading;
}

void HeatmapView::scrollToNewest()
{
    m_followsNewest = true;
    horizontalScrollBar()->setValue(horizontalScrollBar()->maximum());
}

int HeatmapView::tallestRow() const
{
    const int line = fontMetrics().height();
    if (m_kind == Kind::Commits)
        return line + 5;
    // As tall as its rows are, it would push everything after it out of view.
    const bool isRoomy = m_kind == Kind::Pivot && sizePolicy().verticalPolicy() != QSizePolicy::Fixed;
    return isRoomy ? line * 2 + 2 : line + (m_kind == Kind::Pivot ? 8 : 2);
}

QSize HeatmapView::sizeHint() const
{
    return {QTableView::sizeHint().width(),
            m_top->sizeHint().height() + m_model.rowCount() * tallestRow() + 2
                + (horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0)};
}

void HeatmapView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitCells();
}

void HeatmapView::updateGeometries()
{
    QScrollBar *bar = horizontalScrollBar();
    const int position = bar->value();
    QTableView::updateGeometries();
    if (m_top->overhang() > 0) {
        bar->setRange(0, std::max(0, m_top->length() + m_top->overhang() / 2 - viewport()->width()));
        bar->setValue(position);
    }
}

void HeatmapView::fitCells()
{
    // From the whole size, not the viewport's: that would change with the scroll bars that this brings about.
    const int bar = style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int line = fontMetrics().height();
    const int columns = std::max(1, m_model.columnCount());
    const bool isPivot = m_kind == Kind::Pivot;
    const bool isList = !m_model.grid().labels.isEmpty();
    const int sideLimit = isPivot ? std::max(width() * 45 / 100, width() - bar - columns * line * 6)
                                  : std::clamp(width() - bar - columns * tallestRow(), width() * 38 / 100,
                                               width() * (m_kind == Kind::Commits ? 45 : 55) / 100);
    m_side->measure(m_side->defaultSectionSize(), sideLimit);
    const int across = width() - m_side->sizeHint().width() - bar;

    const int wordWidth = std::max(m_top->longestWord() + 5, line * 2);
    const bool isSlanted = m_kind == Kind::Commits || (isPivot && !isList && columns * wordWidth > across);
    m_top->setSlanted(isSlanted);
    int cellWidth = std::clamp(across / columns, tallestRow(), line * 2);
    if (m_kind == Kind::Commits)
        cellWidth = tallestRow();
    else if (isSlanted)
        cellWidth = std::clamp((across - line * 3) / columns, line + 4, line * 4);
    else if (isPivot)
        cellWidth = std::clamp(across / columns, line * 2, line * (isList ? 24 : 12));
    m_top->measure(cellWidth, line * (isPivot ? 7 : 9));

    const int down = height() - m_top->sizeHint().height() - (cellWidth * columns > across ? bar : 0) - 2;
    m_side->measure(std::clamp(down / std::max(1, m_model.rowCount()), isPivot ? line + 6 : tallestRow(), tallestRow()),
                    sideLimit);
    updateGeometries();
    updateGeometry();
}

void HeatmapView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    if (const QVariant link = current.data(LinkRole); link.isValid() && !m_quiet)
        emit linkChosen(link.value<Link>());
}

QList<Legend::Entry> heatLegend(Measure measure, const HeatGrid &grid, const Theme &theme)
{
    const auto key = [](const QString &text, Mark mark) {
        return Legend::Entry{.text = text, .key = Legend::Entry::Key::Mark, .mark = mark};
    };
    const auto scale = [&](Tone tone, const QString &low, const QString &high) {
        return QList<Legend::Entry>{{.text = low, .colour = heatColours({{}, 0.05, tone}, theme).fill},
                                    {.text = high, .colour = heatColours({{}, 1.0, tone}, theme).fill}};
    };
    switch (measure) {
    case Measure::FailureRate:
        return scale(Tone::Bad, Tr::tr("few"), Tr::tr("all of its last ten results failed"));
    case Measure::Duration:
        return scale(Tone::Accent, Tr::tr("quick"), Tr::tr("%1 or more").arg(durationText(grid.longDuration)));
    case Measure::QueueTime:
        return scale(Tone::Accent, Tr::tr("no wait"), Tr::tr("%1 or more").arg(durationText(grid.longQueue)));
    case Measure::Outcome:
        break;
    }
    return {key(Tr::tr("passed"), markOf(Outcome::Passed)), key(Tr::tr("failed"), markOf(Outcome::Failed)),
            key(Tr::tr("timed out"), markOf(Outcome::TimedOut)), key(Tr::tr("flaky"), flakyMark),
            key(Tr::tr("cancelled"), markOf(Outcome::Cancelled))};
}

} // namespace runboard
