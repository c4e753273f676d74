#include "views/widgets/lists/cellview.h"

#include "models/items/sortproxy.h"
#include "views/widgets/controls/controls.h"

#include <QApplication>

namespace runboard {

CellView::CellView(const QList<KeyedTreeModel::Column> &columns, const QString &name, const QList<int> &wideColumns,
                   CellDelegate::Notes notes)
    : CellView(new CellTable(columns), name, wideColumns, notes)
{
}

CellView::CellView(CellTable *table, const QString &name, const QList<int> &wideColumns, CellDelegate::Notes notes)
    : ItemTree(new SortProxy(table, table), name, wideColumns, notes)
    , m_table(table)
{
    table->setParent(this);
    setRootIsDecorated(false);
    connect(this, &QTreeView::pressed, this, [this] { m_defaultKey.clear(); });
}

void CellView::setEntries(const CellTable::Entries &entries)
{
    setRootIsDecorated(
        std::ranges::any_of(entries, [](const CellTable::Entry &entry) { return !entry.children.empty(); }));
    m_table->setEntries(entries);
}

void CellView::search(const QString &text)
{
    static_cast<SortProxy *>(model())->setFilterFixedString(text.trimmed());
}

void CellView::openAddressesOnClick()
{
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        if (!index.data(LinkRole).isValid() && !model()->hasChildren(index.siblingAtColumn(0))
            && index.column() != actionColumn())
            openInBrowser(index.data(UrlRole).toString());
    });
}

QString CellView::currentKey() const
{
    return currentIndex().data(KeyRole).toString();
}

bool CellView::setCurrentKey(const QString &key)
{
    const QModelIndex index = indexOfKey(*model(), key);
    if (!index.isValid())
        return false;
    m_defaultKey.clear();
    setCurrentIndex(index);
    return true;
}

void CellView::keepARowCurrent()
{
    // An open menu acts on the current row.
    if (currentIndex().isValid() && (currentKey() != m_defaultKey || QApplication::activePopupWidget()))
        return;
    setCurrentIndex(model()->index(0, 0));
    m_defaultKey = currentKey();
}

} // namespace runboard
