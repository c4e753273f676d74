#include "views/widgets/lists/tableview.h"

#include "models/items/roles.h"
#include "views/drawing/painting.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/exportactions.h"
#include <QClipboard>
#include <QFrame>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeySequence>
#include <QModelIndexList>
#include <QScrollBar>
#include <QSizePolicy>
#include <QTimer>
#include <ranges>
#include <utility>

namespace runboard {

namespace {

bool hasNotes(const Table &table)
{
    constexpr int rowsLookedAt = 8;
    return std::ranges::any_of(table.rows | std::views::take(rowsLookedAt), [](const Table::Row &row) {
        return std::ranges::any_of(row.cells(), [](const Cell &cell) { return !cell.note.isEmpty(); });
    });
}

} // namespace

TableView::TableView(const QString &name, CellDelegate::Notes notes)
    : m_notes(notes)
    , m_delegate(new CellDelegate(notes, this))
    , m_columns(new ColumnLayout(*this))
{
    addMenu();
    QTreeView::setModel(&m_sorted);
    setAccessibleName(name);
    setItemDelegate(m_delegate);
    setFrameShape(QFrame::NoFrame);
    setIndentation(18);
    setMouseTracking(true);
    setVerticalScrollMode(ScrollPerPixel);

    connect(this, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        if (m_followsOnClick)
            follow(index);
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (value > 0 && value >= verticalScrollBar()->maximum() - verticalScrollBar()->pageStep() / 2)
            emit endApproached();
    });
    connect(&m_sorted, &QAbstractItemModel::rowsAboutToBeInserted, this, &TableView::holdTopRow);
    connect(&m_sorted, &QAbstractItemModel::rowsAboutToBeRemoved, this, &TableView::holdTopRow);
}

void TableView::setTable(Table table)
{
    if (table.headings.isEmpty())
        table.headings = m_table.headings();
    const bool hasTwoLines = m_notes == CellDelegate::Notes::BelowText && hasNotes(table);
    const bool hostsBadge = hasTwoLines && table.headings.first().fit == Fit::Badge;
    const bool lacksNotes = m_notes == CellDelegate::Notes::BelowText && !hasTwoLines;
    m_delegate->setLayout(lacksNotes ? CellDelegate::Notes::AfterText : m_notes,
                          hostsBadge ? int(table.firstWideColumn()) : -1);
    setUniformRowHeights(std::ranges::none_of(table.rows, &Table::Row::isHeading));
    setRootIsDecorated(std::ranges::any_of(table.rows, [](const Table::Row &row) { return bool(row.children); }));
    m_table.setTable(std::move(table));
    m_columns->setHeadings(m_table.headings(), hostsBadge);
    if (m_mostRows)
        updateGeometry();
}

const Table::Row *TableView::currentRow() const
{
    return currentIndex().isValid() ? &rowAt(currentIndex()) : nullptr;
}

QString TableView::currentKey() const
{
    return currentIndex().data(KeyRole).toString();
}

bool TableView::setCurrentKey(const QString &key)
{
    const QModelIndexList found = m_sorted.match(m_sorted.index(0, 0), KeyRole, key, 1, Qt::MatchExactly);
    if (!found.isEmpty())
        setCurrentIndex(found.first().siblingAtColumn(m_columns->firstShown()));
    return !found.isEmpty();
}

void TableView::chooseFirstRow()
{
    const QModelIndex first = m_sorted.index(0, m_columns->firstShown());
    setCurrentIndex(first.isValid() && rowAt(first).isHeading ? first.siblingAtRow(1) : first);
}

void TableView::addMenu()
{
    m_open = addAction(Tr::tr("Open\tEnter"), this, [this] { follow(currentIndex()); });
    QAction *browse = addAction(Tr::tr("Open in browser"), this, [this] { openInBrowser(currentRow()->place.url); });
    m_endOfRowActions = addAction(QString());
    m_endOfRowActions->setSeparator(true);
    QAction *copyAddress = addAction(Tr::tr("Copy link"), this, [this] {
        QGuiApplication::clipboard()->setText(printable(currentRow()->place.url));
    });
    m_needingAnAddress = {browse, copyAddress};
    for (QAction *action : {m_open, browse, copyAddress})
        action->setVisible(false);

    addAction(Tr::tr("Copy row"), QKeySequence::Copy, this, [this] {
        if (currentIndex().isValid())
            QGuiApplication::clipboard()->setText(inertCell(dotted(textsOf(currentIndex()))));
    })->setShortcutContext(Qt::WidgetShortcut);
    offerCopy(*this, [this] {
        QList<QStringList> rows{textsOf({})};
        for (QModelIndex row = m_sorted.index(0, 0); row.isValid(); row = indexBelow(row))
            rows.append(textsOf(row));
        return rows;
    });
}

/// Without a row, the titles.
QStringList TableView::textsOf(const QModelIndex &row) const
{
    QStringList texts;
    for (const int column : m_columns->wanted())
        texts.append(row.isValid() ? cellAt(row.siblingAtColumn(column)).plainText()
                                   : m_table.headings().at(column).title);
    return texts;
}

void TableView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    const Place place = current.isValid() ? placeAt(current) : Place();
    m_open->setVisible(place.isInWindow());
    for (QAction *action : std::as_const(m_needingAnAddress))
        action->setVisible(isWebAddress(place.url));
    if (current.siblingAtColumn(0) != previous.siblingAtColumn(0))
        emit currentRowChanged();
}

void TableView::makeArrangeable(const QString &key)
{
    setObjectName(key);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    m_columns->offerMenus();
}

void TableView::follow(const QModelIndex &index)
{
    if (!index.isValid())
        return;
    if (const QModelIndex first = index.siblingAtColumn(0); m_sorted.hasChildren(first))
        setExpanded(first, !isExpanded(first));
    if (const Place place = placeAt(index); place.isInWindow() || !place.url.isEmpty())
        emit placeRequested(place);
}

void TableView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        follow(currentIndex());
    else
        QTreeView::keyPressEvent(event);
}

void TableView::mouseDoubleClickEvent(QMouseEvent *event)
{
    // Otherwise the first click has acted already, and may have brought another list under the pointer.
    if (!m_followsOnClick)
        follow(indexAt(event->pos()));
}

QAction *TableView::addRowAction(const QString &text, const std::function<void()> &action)
{
    auto *entry = new QAction(text, this);
    entry->setShortcutContext(Qt::WidgetShortcut);
    connect(entry, &QAction::triggered, this, [this, action] {
        if (currentIndex().isValid())
            action();
    });
    insertRowActions({entry});
    return entry;
}

void TableView::insertRowActions(const QList<QAction *> &actions)
{
    insertActions(m_endOfRowActions, actions);
}

void TableView::holdTopRow()
{
    // At the very top, new rows should come into view.
    if (m_anchor.isValid() || verticalScrollBar()->value() == 0)
        return;
    const QModelIndex top = indexAt({viewport()->width() / 2, 0});
    m_anchorTop = visualRect(top).top();
    m_anchor = top;
}

void TableView::updateGeometries()
{
    QTreeView::updateGeometries();
    if (const QModelIndex anchor = m_anchor; anchor.isValid()) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() + visualRect(anchor).top() - m_anchorTop);
        QTimer::singleShot(0, this, [this] { m_anchor = QModelIndex(); });
    }
}

void TableView::setEmptyText(const QString &text)
{
    m_emptyText = text;
    viewport()->update();
}

void TableView::fitToRows(int rows)
{
    m_mostRows = rows;
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    connect(this, &QTreeView::expanded, this, &QWidget::updateGeometry);
    connect(this, &QTreeView::collapsed, this, &QWidget::updateGeometry);
}

void TableView::showAllRows()
{
    fitToRows(std::numeric_limits<int>::max());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QSize TableView::sizeHint() const
{
    if (!m_mostRows)
        return QTreeView::sizeHint();
    int height = isHeaderHidden() ? 0 : header()->sizeHint().height();
    int rows = 0;
    for (QModelIndex index = model()->index(0, 0); index.isValid() && rows++ < *m_mostRows; index = indexBelow(index))
        height += indexRowSizeHint(index);
    return {QTreeView::sizeHint().width(), height};
}

QSize TableView::minimumSizeHint() const
{
    return QTreeView::minimumSizeHint().boundedTo(sizeHint());
}

void TableView::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = Theme::of(palette());
    const QModelIndex first = index.siblingAtColumn(0);
    const QRect whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    const bool focused =
        hasFocus() && currentIndex().siblingAtColumn(0) == first && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    const bool selected = selectionModel()->isSelected(first);
    if (selected || focused || (m_hovered == first && first.flags().testFlag(Qt::ItemIsEnabled)))
        drawBox(*painter, whole.adjusted(0, 1, 0, -1), selected ? theme[Tone::Accent].tint : theme.hover,
                focused ? theme[Tone::Accent].solid : QColor(), 6);
    QTreeView::drawRow(painter, option, index);
}

void TableView::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

bool TableView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const QModelIndex under = event->type() == QEvent::Leave
            ? QModelIndex()
            : indexAt(static_cast<QMouseEvent *>(event)->pos()).siblingAtColumn(0);
        if (std::exchange(m_hovered, under) != under)
            viewport()->update();
    }
    return QTreeView::viewportEvent(event);
}

} // namespace runboard
