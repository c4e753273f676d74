#pragma once

#include "models/formats/coverage/comparison.h"
#include "models/items/celltable.h"

/// The columns and rows of the tables of a coverage comparison.
namespace runboard::tables {

Cell changeCell(std::optional<Percent> change);

/// The Coverage Diff on its side: a row for base, head, change and patch.
QList<KeyedTreeModel::Column> totalsColumns();
CellTable::Entries totalsEntries(const CoverageDiff &diff);

/// Folders and files, keyed by path, with a folder's ending in "/". The greatest drop comes first, then other changes,
/// then what the diff touches.
QList<KeyedTreeModel::Column> folderColumns();
CellTable::Entries folderEntries(const CoverageComparison &comparison);

QList<KeyedTreeModel::Column> indirectColumns();
CellTable::Entries indirectEntries(const CoverageComparison &comparison);

} // namespace runboard::tables
