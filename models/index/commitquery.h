#pragma once

#include "models/analysis/overview/overview.h"
#include "models/domain/syncstatus.h"
#include "models/index/indexedproject.h"

namespace runboard::indexing {

/// Gives confirmed breakages, slowdowns and coverage drops their suspects.
void addSuspects(IndexedProject &project, std::vector<Finding> &findings);

/// The stretches that such findings point to, those of breakages first.
std::vector<UnlistedCommits> unlistedCommitsOf(IndexedProject &project);

/// How many commits were pushed to a branch after a time, as far as its runs show.
int commitsSince(IndexedProject &project, const QString &branch, Time time);

/// The latest commit of a branch on which, and at whose time, no workflow was failing but those that are `excused`.
std::optional<GreenCommit> lastGreenCommit(IndexedProject &project, const QString &branch,
                                           const QStringList &excusedIds);

} // namespace runboard::indexing
