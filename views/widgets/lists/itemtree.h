#pragma once

#include "models/domain/runs/run.h"
#include "views/widgets/lists/celldelegate.h"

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

    /// Lets the user sort, resize, move and hide its columns. The model's own order stands until a header is clicked.
    /// `key` names the arrangement in the settings, so it never changes.
    void makeArrangeable(const QString &key);
    QByteArray arrangement() const;
    void arrange(const QByteArray &state);
    /// Names in the row's menu what a click does, for a list whose rows have no link to follow.
    void setClickText(const QString &text);
    /// Adds to the part of the menu that is about the current row.
    QAction *addRowAction(const QString &text, const std::function<void()> &action);
    void insertRowActions(const QList<QAction *> &actions);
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
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    void follow(const QModelIndex &index);
    void holdTopRow();
    void addMenu();
    void updateMenu();
    void copyRow() const;

    QString m_clickText;
    QAction *m_open = nullptr;
    QAction *m_browse = nullptr;
    QAction *m_copyAddress = nullptr;
    /// The actions on the row come before it, and those on the whole list after it.
    QAction *m_endOfRowActions = nullptr;
    QString m_emptyText;
    std::optional<int> m_actionColumn;
    std::optional<int> m_mostRows;
    QPersistentModelIndex m_hovered;
    /// The top row and its place, while rows come and go above it.
    QPersistentModelIndex m_anchor;
    int m_anchorTop = 0;
};

} // namespace runboard
