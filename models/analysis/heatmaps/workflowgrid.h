#pragma once

#include "models/analysis/heatmaps/heatgrid.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/projects/project.h"
#include <span>

namespace runboard {

/// For a project with a workflow for each of its libraries: the latest result of each job of each.
/// It is empty unless at least three workflows share half of their job names with others.
HeatGrid workflowGrid(std::vector<ExplainedRunPtr> runs);

/// Of each workflow's latest result, the one whose matrix is most worth a look: a failing watched one, and then the
/// largest. Null if there is none.
ExplainedRunPtr featuredRun(std::span<const ExplainedRunPtr> latest, const Project &project);

} // namespace runboard
