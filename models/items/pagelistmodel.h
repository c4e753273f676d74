#pragma once

#include "models/items/keyedtree.h"

namespace runboard {

/// The sidebar's pages, each with a count or none.
class PageListModel : public KeyedTreeModel
{
public:
    explicit PageListModel(QObject *parent = nullptr);

    void setPages(const QList<std::pair<QString, qsizetype>> &titlesAndCounts);

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
