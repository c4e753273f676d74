#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// `watching` is the project, perhaps with other branches watched. With `until`, as it stood then.
ProjectState projectStateOf(IndexedProject &project, const Project &watching, std::optional<Time> until = std::nullopt);
/// By what has since become of the branch's runs that were created before then.
std::vector<BranchState> branchStatesOf(IndexedProject &project, const QString &branch, std::optional<Time> before);

/// What was broken in a run's workflow and branch when that run had ended.
std::vector<Finding> breakagesAsOf(IndexedProject &project, const ExplainedRunPtr &run);

} // namespace runboard::indexing
