#pragma once

#include "models/analysis/runs/runsummary.h"
#include "models/items/keyedtree.h"

namespace runboard {

class RunListModel : public KeyedTreeModel
{
public:
    /// In the order of `RunCriteria::Order`. The index does the sorting.
    enum Columns { OutcomeColumn, RunColumn, TitleColumn, BranchColumn, DurationColumn, CreatedColumn };

    explicit RunListModel(QObject *parent = nullptr);

    void setRuns(std::vector<RunListItem> runs, Time now);
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    Cell cell(const std::any &value, int column) const override;

    Time m_now;
};

} // namespace runboard
