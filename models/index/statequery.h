#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/index/indexedproject.h"

namespace runboard::indexing {

/// `watching` is the project, perhaps with other branches watched. With `until`, by the runs that were created before
/// then.
ProjectState projectStateOf(IndexedProject &project, const Project &watching, std::optional<Time> until = std::nullopt);

/// What was broken in a run's workflow and branch when that run had ended.
std::vector<Finding> breakagesAsOf(IndexedProject &project, const ExplainedRunPtr &run);

} // namespace runboard::indexing
