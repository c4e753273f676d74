#pragma once

#include "models/analysis/overview/overview.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// A row a workflow, with a strip of its recent runs.
class WorkflowStripModel : public KeyedTreeModel
{
public:
    enum Columns { NameColumn, StripColumn, PassRateColumn, MedianColumn, LastRunColumn };

    explicit WorkflowStripModel(QObject *parent = nullptr);

    void setStrips(const std::vector<WorkflowStrip> &strips, Time now);
    const WorkflowStrip &stripAt(const QModelIndex &index) const;

private:
    Cell cell(const std::any &value, int column) const override;

    Time m_now;
};

} // namespace runboard
