#pragma once

#include "models/analysis/overview/pages.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Those in view, in the order of `PullList`. An empty `author` is any.
std::vector<qint64> pullNumbers(IndexedProject &project, const Filter &filter, const QString &author = {},
                                size_t most = SIZE_MAX);

std::vector<PullSummary> pullSummaries(IndexedProject &project, const Scope &scope, std::span<const qint64> numbers);

PullList pullList(IndexedProject &project, const Scope &scope, const PullChoice &choice);

/// Those of its commit, blamed against the base of its pull request. Empty if it has none.
BlamedChecks checksOfRun(IndexedProject &project, const Scope &scope, const Run &run);

} // namespace runboard::indexing
