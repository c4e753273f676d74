#pragma once

#include <QSortFilterProxyModel>

namespace runboard {

/// Sorts by raw value, texts naturally, and searches the text of all columns. A match keeps its parent and children.
class SortProxy : public QSortFilterProxyModel
{
public:
    explicit SortProxy(QAbstractItemModel *source, QObject *parent = nullptr);

    /// The base class would have every row's children made.
    bool hasChildren(const QModelIndex &parent = {}) const override;

protected:
    bool lessThan(const QModelIndex &left, const QModelIndex &right) const override;
};

} // namespace runboard
