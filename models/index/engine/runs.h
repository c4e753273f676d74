#pragma once

#include "models/analysis/overview/pages.h"
#include "models/index/engine/indexedproject.h"
#include "models/index/engine/runselection.h"

namespace runboard::indexing {

/// Gives runs from the store their workflows' present names, and the branches that they inherit.
void giveBranches(IndexedProject &project, std::span<Run> runs);

/// From the store, without jobs, and with all that follows from other runs and from pull requests.
std::vector<Run> completed(IndexedProject &project, std::vector<Run> runs);

std::vector<ExplainedRunPtr> explainedRuns(IndexedProject &project, const std::vector<RunId> &ids,
                                           RunReader::Depth depth = RunReader::Depth::Jobs);

std::vector<RunListItem> listItemsOf(IndexedProject &project, const RunSelection &selection,
                                     const RowQuery &query = {});

RunList runList(IndexedProject &project, const RunSelection &inView, const RunCriteria &criteria, size_t most);

/// The condition that a run has each of these words.
std::string matchesWords(IndexedProject &project, const QStringList &words);

/// The job's latest pass before this run: on the same branch if it has one there, else on a watched one.
std::optional<Link> lastPassOf(IndexedProject &project, const Run &run, const QString &jobKey,
                               size_t mostRuns = SIZE_MAX);

} // namespace runboard::indexing
