#pragma once

#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Brings the index's lists of runs, pull requests and deployments up to the store's revisions, and marks as stale
/// whatever a change may have made wrong. It reads no jobs: the digester does that, for the runs that are needed.
void followStore(IndexedProject &project);

qint64 runCount(IndexedProject &project);

/// How much of a commit's id is kept for searching.
inline constexpr qsizetype commitStartLength = 12;

} // namespace runboard::indexing
