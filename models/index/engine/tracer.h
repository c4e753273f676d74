#pragma once

#include "models/index/engine/indexedproject.h"

#include <set>

namespace runboard::indexing {

/// Something happened at these times that may change which branch a follower or a merge-queue run counts for.
void markUntraced(IndexedProject &project, const std::set<Time> &times);
void markAllUntraced(IndexedProject &project);

/// Applies `Lineage` to what was marked, a fortnight at a time.
void traceLineage(IndexedProject &project);

} // namespace runboard::indexing
