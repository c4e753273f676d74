#pragma once

#include "models/analysis/history/deprecations.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// The to-do list: open items, then those that are done, each opening to the jobs that use it.
class DeprecationModel : public KeyedTreeModel
{
public:
    enum Columns { SubjectColumn, FixColumn, UsedByColumn, DeadlineColumn, CopyColumn };
    enum Roles { SnippetRole = FirstOwnRole };

    explicit DeprecationModel(QObject *parent = nullptr);

    void setItems(std::vector<Deprecation> items, Time now);
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    Cell cell(const std::any &value, int column) const override;
    Cell itemCell(const Deprecation &item, int column) const;
    Cell deadlineCell(const Deprecation &item) const;

    Time m_now;
};

} // namespace runboard
