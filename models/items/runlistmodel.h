#pragma once

#include "models/analysis/board.h"
#include "models/items/keyedtree.h"

namespace runboard {

class RunListModel : public KeyedTreeModel
{
public:
    enum Columns { OutcomeColumn, RunColumn, TitleColumn, BranchColumn, DurationColumn, CreatedColumn };

    explicit RunListModel(QObject *parent = nullptr);

    void setBoard(const BoardPtr &board);
    const ExplainedRun &runAt(int row) const;

private:
    Cell cell(const std::any &value, int column) const override;

    Time m_now;
};

} // namespace runboard
