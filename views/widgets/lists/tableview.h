#pragma once

#include "models/items/tablemodel.h"
#include "views/widgets/lists/celldelegate.h"
#include "views/widgets/lists/columnlayout.h"
#include <QAction>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPersistentModelIndex>

namespace runboard {

/// The look and behaviour of every list: a click or Enter opens a row's children, or goes where it leads.
class TableView : public QTreeView
{
    Q_OBJECT

public:
    /// Notes go below the text only in a table that has some.
    explicit TableView(const QString &name, CellDelegate::Notes notes = CellDelegate::Notes::AfterText);

    /// The selection, the open branches and the scroll position stay.
    void setTable(Table table);
    const Table::Row &rowAt(const QModelIndex &index) const { return m_table.rowAt(index); }
    /// Null without one.
    const Table::Row *currentRow() const;
    QString currentKey() const;
    /// Among the top rows. Returns whether it is there.
    bool setCurrentKey(const QString &key);
    void chooseFirstRow();

    /// Lets the user sort, resize, move and hide its columns. `key` names the arrangement in the settings, so it never
    /// changes.
    void makeArrangeable(const QString &key);
    /// For a list whose query sorts it.
    void keepSourceOrder() { m_sorted.keepSourceOrder(); }
    QByteArray arrangement() const { return m_columns->state(); }
    void arrange(const QByteArray &state) { m_columns->restore(state); }

    /// For a list with its detail beside it: a click only chooses a row, and a double click follows it.
    void chooseOnClick() { m_followsOnClick = false; }
    /// Adds to the part of the menu that is about the current row.
    QAction *addRowAction(const QString &text, const std::function<void()> &action);
    void insertRowActions(const QList<QAction *> &actions);
    void setEmptyText(const QString &text);

    /// Asks for no more height than its rows need, and for at most `rows` of them.
    void fitToRows(int rows);
    /// For a page that scrolls as a whole.
    void showAllRows();
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void placeRequested(const runboard::Place &place);
    void currentRowChanged();
    /// The user has scrolled to near the last row. Unlike `fetchMore()`, which QTreeView calls with every layout.
    void endApproached();

protected:
    virtual Place placeAt(const QModelIndex &index) const { return rowAt(index).place; }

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
    QStringList textsOf(const QModelIndex &row) const;

    TableModel m_table;
    SortProxy m_sorted{&m_table};
    CellDelegate::Notes m_notes;
    CellDelegate *m_delegate;
    ColumnLayout *m_columns;
    bool m_followsOnClick = true;
    QAction *m_open = nullptr;
    QList<QAction *> m_needingAnAddress;
    /// The actions on the row come before it, and those on the whole list after it.
    QAction *m_endOfRowActions = nullptr;
    QString m_emptyText;
    std::optional<int> m_mostRows;
    QPersistentModelIndex m_hovered;
    /// The top row and its place, while rows come and go above it.
    QPersistentModelIndex m_anchor;
    int m_anchorTop = 0;
};

} // namespace runboard
