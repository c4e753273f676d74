#pragma once

#include "models/formats/coverage/comparison.h"
#include "models/topics/output/table.h"

namespace runboard {

Cell changeCell(std::optional<Percent> change);

/// The Coverage Diff on its side: a row for base, head, change and patch.
Table totalsTable(const CoverageDiff &diff);
/// Folders and files, keyed by path, with a folder's ending in "/". The greatest drop comes first, then other changes,
/// then what the diff touches.
Table folderTable(const CoverageComparison &comparison);
Table indirectTable(const CoverageComparison &comparison);

} // namespace runboard
