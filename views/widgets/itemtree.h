#pragma once

#include "models/domain/run.h"
#include "views/widgets/celldelegate.h"

#include <QTreeView>

namespace runboard {

/// The look and behaviour of every list: a click or Enter opens a row's children, or follows its link.
class ItemTree : public QTreeView
{
    Q_OBJECT

public:
    /// `wideColumns` share the width that the others, sized to their contents, leave.
    ItemTree(QAbstractItemModel *model, const QString &name, const QList<int> &wideColumns,
             CellDelegate::Notes notes = CellDelegate::Notes::AfterText);

    /// The model's own order stands until a header is clicked. Its columns can then be moved and hidden, too.
    void enableSorting();
    /// Their order, which are hidden, and the sorting. Empty for a list that cannot be sorted.
    QByteArray arrangedColumns() const;
    void arrangeColumns(const QByteArray &state);
    /// A click in this column does something of its own, and so opens no children.
    void setActionColumn(int column) { m_actionColumn = column; }
    std::optional<int> actionColumn() const { return m_actionColumn; }
    void setEmptyText(const QString &text);
    /// Asks for no more height than its rows need, and for at most `rows` of them.
    void fitToRows(int rows);
    /// For a page that scrolls as a whole.
    void showAllRows();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void linkActivated(const runboard::Link &link);
    /// The user has scrolled to near the last row. Unlike `fetchMore()`, which QTreeView calls with every layout.
    void endApproached();

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    bool viewportEvent(QEvent *event) override;

    void updateGeometries() override;

private:
    void follow(const QModelIndex &index);
    void holdTopRow();
    void copyRow() const;

    QString m_emptyText;
    std::optional<int> m_actionColumn;
    std::optional<int> m_mostRows;
    QPersistentModelIndex m_hovered;
    /// The top row and its place, while rows come and go above it.
    QPersistentModelIndex m_anchor;
    int m_anchorTop = 0;
};

} // namespace runboard
