#pragma once

#include "models/items/celltable.h"
#include "views/widgets/lists/itemtree.h"

namespace runboard {

/// A list with its own `CellTable`, behind a proxy that sorts and searches.
class CellView : public ItemTree
{
public:
    CellView(const QList<KeyedTreeModel::Column> &columns, const QString &name, const QList<int> &wideColumns,
             CellDelegate::Notes notes = CellDelegate::Notes::AfterText);

    void setEntries(const CellTable::Entries &entries);
    void search(const QString &text);
    /// A click on a row with no link and no children opens its address, if it has one.
    void openAddressesOnClick();
    QString currentKey() const;
    /// Among the top rows. Returns whether it is there.
    bool setCurrentKey(const QString &key);
    /// For a ranking, after its rows have changed: the first is current until the user chooses one.
    void keepARowCurrent();

private:
    CellView(CellTable *table, const QString &name, const QList<int> &wideColumns, CellDelegate::Notes notes);

    CellTable *m_table;
    /// The row that was made current only because it was the first.
    QString m_defaultKey;
};

} // namespace runboard
