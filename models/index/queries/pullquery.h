#pragma once

#include "models/analysis/overview/pages.h"
#include "models/analysis/overview/scope.h"
#include "models/domain/projects/commitlook.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Those in view, in the order of `PullList`. An empty `author` is any.
std::vector<qint64> pullNumbers(IndexedProject &project, const Filter &filter, const QString &author = {},
                                size_t most = SIZE_MAX);

std::vector<PullSummary> pullSummaries(IndexedProject &project, const Scope &scope, std::span<const qint64> numbers);

PullList pullList(IndexedProject &project, const Scope &scope, const PullChoice &choice);

/// One commit, as the head of its pull request or else as a push. `look` may be null.
PullSummary changeAt(IndexedProject &project, const Scope &scope, const QString &commit, const CommitLook *look);
/// The last week's branches that have no pull request and are not watched, where this person pushed last.
std::vector<PullSummary> pushesBy(IndexedProject &project, const Scope &scope, const QString &author);
/// Those of its commit, blamed against the base of its pull request. Empty if it has none.
BlamedChecks checksOfRun(IndexedProject &project, const Scope &scope, const Run &run);

} // namespace runboard::indexing
