#pragma once

#include "models/index/engine/indexedproject.h"
#include "models/index/engine/runselection.h"
#include "models/index/engine/spans.h"

namespace runboard::indexing {

/// Explains the stale runs of a selection, newest first, and saves their digests.
void digestRuns(IndexedProject &project, const RunSelection &selection, const std::string &condition = "true");

/// One short step towards an index with nothing stale. Returns whether there is more to do.
bool digestSome(IndexedProject &project);

/// Runs `work` in a transaction in which no run of the selection is stale, so that its answer is whole.
void readDigested(IndexedProject &project, const RunSelection &selection, const std::function<void()> &work);

template <typename Tally>
Tally tallyOf(IndexedProject &project, const RunSelection &selection)
{
    Tally tally;
    readDigested(project, selection, [&] { tally = TallyReader(project, selection).sum<Tally>(); });
    return tally;
}

} // namespace runboard::indexing
