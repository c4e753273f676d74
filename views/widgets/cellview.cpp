#include "views/widgets/cellview.h"

#include "models/items/sortproxy.h"
#include "views/widgets/controls.h"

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
    if (index.isValid())
        setCurrentIndex(index);
    return index.isValid();
}

} // namespace runboard
