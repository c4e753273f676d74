#pragma once

#include "models/analysis/board.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// Deprecated things, each opening to the jobs that use it.
class DeprecationModel : public KeyedTreeModel
{
public:
    enum Columns { SubjectColumn, FixColumn, DeadlineColumn, UsedByColumn, FirstSeenColumn, LastSeenColumn };

    explicit DeprecationModel(QObject *parent = nullptr);

    void setBoard(const BoardPtr &board);

private:
    Cell cell(const std::any &value, int column) const override;
    Cell itemCell(const Deprecation &item, int column) const;

    Time m_now;
};

} // namespace runboard
