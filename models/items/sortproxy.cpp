#include "models/items/sortproxy.h"

#include "models/domain/base/text.h"
#include "models/items/roles.h"

namespace runboard {

SortProxy::SortProxy(QAbstractItemModel *source, QObject *parent)
    : QSortFilterProxyModel(parent)
{
    setSortRole(SortRole);
    setFilterRole(Qt::AccessibleTextRole);
    setFilterKeyColumn(-1);
    setFilterCaseSensitivity(Qt::CaseInsensitive);
    setRecursiveFilteringEnabled(true);
    setAutoAcceptChildRows(true);
    QSortFilterProxyModel::setSourceModel(source);
}

bool SortProxy::lessThan(const QModelIndex &left, const QModelIndex &right) const
{
    const QVariant value = left.data(SortRole);
    if (value.typeId() == QMetaType::QString)
        return naturalLess(value.toString(), right.data(SortRole).toString());
    return QSortFilterProxyModel::lessThan(left, right);
}

bool SortProxy::hasChildren(const QModelIndex &parent) const
{
    return parent.isValid() && filterRegularExpression().pattern().isEmpty()
        ? sourceModel()->hasChildren(mapToSource(parent))
        : QSortFilterProxyModel::hasChildren(parent);
}

} // namespace runboard
