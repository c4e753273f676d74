#pragma once

#include "models/analysis/overview/overview.h"
#include "models/domain/projects/syncstatus.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Gives confirmed breakages, slowdowns and coverage drops their suspects.
void addSuspects(IndexedProject &project, std::vector<Finding> &findings);

/// The stretches that such findings point to, those of breakages first.
std::vector<UnlistedCommits> unlistedCommitsOf(IndexedProject &project);

/// How many commits were pushed to a branch after a time, as far as its runs show.
int commitsSince(IndexedProject &project, const QString &branch, Time time);

/// Absent unless the branch is red.
std::optional<GreenCommit> lastGreenCommit(IndexedProject &project, const Scope &scope, const QString &branch);

} // namespace runboard::indexing
