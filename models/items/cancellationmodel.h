#pragma once

#include "models/analysis/board.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// Causes, each opening to the runs that it stopped.
class CancellationModel : public KeyedTreeModel
{
public:
    enum Columns { CauseColumn, ByColumn, JobsColumn, InferredColumn, LostColumn, LastSeenColumn };

    explicit CancellationModel(QObject *parent = nullptr);

    void setBoard(const BoardPtr &board);

private:
    Cell cell(const std::any &value, int column) const override;

    Time m_now;
};

} // namespace runboard
