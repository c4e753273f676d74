#pragma once

#include "models/analysis/cost/costview.h"
#include "models/items/celltable.h"

namespace runboard::tables {

enum ShareColumn { ShareNameColumn, ShareBarColumn, ShareTimeColumn, ShareMinutesColumn, ShareMoneyColumn };

QList<KeyedTreeModel::Column> shareColumns(const QString &subject);
/// Their keys are their names. `ifUnpriced` stands in place of the money of one that has no price.
CellTable::Entries shareEntries(std::span<const CostView::Share> shares, const Cell &ifUnpriced);

inline constexpr int savedTimeColumn = 1;
QList<KeyedTreeModel::Column> savingColumns();
CellTable::Entries savingEntries(std::span<const Saving> savings);

QList<KeyedTreeModel::Column> poolColumns();
/// Their keys are their labels.
CellTable::Entries poolEntries(std::span<const CostView::Pool> pools);

QList<KeyedTreeModel::Column> machineColumns();
CellTable::Entries machineEntries(std::span<const MachineRecord> machines);

} // namespace runboard::tables
