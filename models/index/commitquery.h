#pragma once

#include "models/analysis/overview/overview.h"
#include "models/index/indexedproject.h"

namespace runboard::indexing {

/// Gives confirmed breakages and slowdowns their suspects.
void addSuspects(IndexedProject &project, std::vector<Finding> &findings);

/// How many commits were pushed to a branch after a time, as far as its runs show.
int commitsSince(IndexedProject &project, const QString &branch, Time time);

/// The latest commit of a branch on which, and at whose time, no workflow was failing but those that are `excused`.
std::optional<GreenCommit> lastGreenCommit(IndexedProject &project, const QString &branch,
                                           const QStringList &excusedIds);

} // namespace runboard::indexing
