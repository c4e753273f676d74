#include "views/widgets/lists/itemtree.h"

#include "views/drawing/painting.h"
#include "views/drawing/theme.h"
#include "views/widgets/controls/exportactions.h"
#include "views/widgets/lists/columnmenu.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/controls.h"
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTimer>

namespace runboard {

ItemTree::ItemTree(QAbstractItemModel *model, const QString &name, const QList<int> &wideColumns,
                   CellDelegate::Notes notes)
{
    addMenu();
    QTreeView::setModel(model);
    setAccessibleName(name);
    setItemDelegate(new CellDelegate(notes, this));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(18);
    setMouseTracking(true);
    setVerticalScrollMode(ScrollPerPixel);

    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setResizeContentsPrecision(40);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const int wide : wideColumns)
        header()->setSectionResizeMode(wide, QHeaderView::Stretch);
    connect(this, &QTreeView::clicked, this, &ItemTree::follow);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (value > 0 && value >= verticalScrollBar()->maximum() - verticalScrollBar()->pageStep() / 2)
            emit endApproached();
    });
    connect(model, &QAbstractItemModel::rowsAboutToBeInserted, this, &ItemTree::holdTopRow);
    connect(model, &QAbstractItemModel::rowsAboutToBeRemoved, this, &ItemTree::holdTopRow);
}

void ItemTree::addMenu()
{
    const auto address = [this] { return currentIndex().data(UrlRole).toString(); };
    m_open = addAction({}, this, [this] { emit clicked(currentIndex().siblingAtColumn(0)); });
    m_browse = addAction(Tr::tr("Open in browser"), this, [address] { openInBrowser(address()); });
    m_endOfRowActions = addAction(QString());
    m_endOfRowActions->setSeparator(true);
    m_copyAddress = addAction(Tr::tr("Copy link"), this,
                              [address] { QGuiApplication::clipboard()->setText(printable(address())); });
    addAction(Tr::tr("Copy row"), QKeySequence::Copy, this, &ItemTree::copyRow)->setShortcutContext(Qt::WidgetShortcut);
    offerCopy(*this, [this] {
        QList<int> shown;
        for (int place = 0; place < header()->count(); ++place) {
            if (const int column = header()->logicalIndex(place); !isColumnHidden(column))
                shown.append(column);
        }
        return tableOf(*model(), shown, [this](const QModelIndex &index) { return isExpanded(index); });
    });
    updateMenu();
}

void ItemTree::updateMenu()
{
    const QModelIndex row = currentIndex().siblingAtColumn(0);
    const QString click = !row.isValid() ? QString()
        : !m_clickText.isEmpty()         ? m_clickText
        : row.data(LinkRole).isValid()   ? Tr::tr("Open")
        : model()->hasChildren(row)      ? Tr::tr("Expand or collapse")
                                         : QString();
    m_open->setText(Tr::tr("%1\tEnter").arg(click));
    m_open->setVisible(!click.isEmpty());
    for (QAction *action : {m_browse, m_copyAddress})
        action->setVisible(isWebAddress(row.data(UrlRole).toString()));
}

void ItemTree::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    updateMenu();
}

void ItemTree::setClickText(const QString &text)
{
    m_clickText = text;
}

QAction *ItemTree::addRowAction(const QString &text, const std::function<void()> &action)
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

void ItemTree::insertRowActions(const QList<QAction *> &actions)
{
    insertActions(m_endOfRowActions, actions);
}

void ItemTree::holdTopRow()
{
    // At the very top, new rows should come into view.
    if (m_anchor.isValid() || verticalScrollBar()->value() == 0)
        return;
    const QModelIndex top = indexAt({viewport()->width() / 2, 0});
    m_anchorTop = visualRect(top).top();
    m_anchor = top;
}

void ItemTree::updateGeometries()
{
    QTreeView::updateGeometries();
    if (const QModelIndex anchor = m_anchor; anchor.isValid()) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() + visualRect(anchor).top() - m_anchorTop);
        QTimer::singleShot(0, this, [this] { m_anchor = QModelIndex(); });
    }
}

void ItemTree::makeArrangeable(const QString &key)
{
    setObjectName(key);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    offerColumns(*this);
}

QByteArray ItemTree::arrangement() const
{
    return header()->saveState();
}

void ItemTree::arrange(const QByteArray &state)
{
    if (header()->restoreState(state))
        sortByColumn(header()->sortIndicatorSection(), header()->sortIndicatorOrder());
}

void ItemTree::setEmptyText(const QString &text)
{
    m_emptyText = text;
    viewport()->update();
}

void ItemTree::fitToRows(int rows)
{
    m_mostRows = rows;
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    connect(this, &QTreeView::expanded, this, &QWidget::updateGeometry);
    connect(this, &QTreeView::collapsed, this, &QWidget::updateGeometry);
    connect(model(), &QAbstractItemModel::rowsInserted, this, &QWidget::updateGeometry);
    connect(model(), &QAbstractItemModel::rowsRemoved, this, &QWidget::updateGeometry);
}

void ItemTree::showAllRows()
{
    fitToRows(std::numeric_limits<int>::max());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QSize ItemTree::sizeHint() const
{
    if (!m_mostRows)
        return QTreeView::sizeHint();
    int height = isHeaderHidden() ? 0 : header()->sizeHint().height();
    int rows = 0;
    for (QModelIndex index = model()->index(0, 0); index.isValid() && rows++ < *m_mostRows; index = indexBelow(index))
        height += indexRowSizeHint(index);
    return {QTreeView::sizeHint().width(), height};
}

QSize ItemTree::minimumSizeHint() const
{
    return QTreeView::minimumSizeHint().boundedTo(sizeHint());
}

void ItemTree::follow(const QModelIndex &index)
{
    const QModelIndex first = index.siblingAtColumn(0);
    if (first.isValid() && model()->hasChildren(first) && index.column() != m_actionColumn)
        setExpanded(first, !isExpanded(first));
    if (const QVariant link = first.data(LinkRole); link.isValid())
        emit linkActivated(link.value<Link>());
}

void ItemTree::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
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

void ItemTree::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void ItemTree::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit clicked(currentIndex());

    else
        QTreeView::keyPressEvent(event);
}

void ItemTree::copyRow() const
{
    QStringList cells;
    for (int place = 0; currentIndex().isValid() && place < header()->count(); ++place) {
        const QModelIndex cell = currentIndex().siblingAtColumn(header()->logicalIndex(place));
        if (!isColumnHidden(cell.column()) && cell.data(StyleRole).value<CellStyle>() != CellStyle::Action)
            cells << cell.data().toString() << cell.data(NoteRole).toString();
    }
    if (!cells.isEmpty())
        QGuiApplication::clipboard()->setText(inertCell(printable(dotted(cells))));
}

void ItemTree::mouseDoubleClickEvent(QMouseEvent *event)
{
    // The first click has acted already, and may have brought another list under the pointer.
    if (const QModelIndex index = indexAt(event->pos()); index.isValid())
        emit doubleClicked(index);
}

bool ItemTree::viewportEvent(QEvent *event)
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
