#pragma once

#include "models/analysis/history/cancellations.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// Causes, each opening to the runs that it stopped.
class CancellationModel : public KeyedTreeModel
{
public:
    enum Columns { CauseColumn, ByColumn, JobsColumn, InferredColumn, LostColumn, LastSeenColumn };

    explicit CancellationModel(QObject *parent = nullptr);

    void setGroups(std::vector<CancellationGroup> groups, Time now);

private:
    Cell cell(const std::any &value, int column) const override;

    Time m_now;
};

} // namespace runboard
