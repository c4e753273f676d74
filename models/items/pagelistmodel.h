#pragma once

#include "models/domain/pagekey.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// The sidebar's pages under the headings of their groups, each with a count or none.
class PageListModel : public KeyedTreeModel
{
public:
    explicit PageListModel(QObject *parent = nullptr);

    void setCounts(const std::map<PageKey, qsizetype> &counts);
    /// None for a heading.
    static std::optional<PageKey> pageAt(const QModelIndex &index);
    QModelIndex indexOf(PageKey page) const;

    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
