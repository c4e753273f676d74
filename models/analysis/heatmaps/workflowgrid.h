#pragma once

#include "models/analysis/heatmaps/heatgrid.h"

namespace runboard {

/// For a project with a workflow for each of its libraries: the latest result of each job of each.
/// It is empty unless at least three workflows share half of their job names with others.
HeatGrid workflowGrid(std::vector<ExplainedRunPtr> runs);

} // namespace runboard
