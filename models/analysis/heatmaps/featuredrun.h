#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/project.h"

#include <span>

namespace runboard {

/// Of each workflow's latest result, the one whose matrix is most worth a look: a failing watched one, and then the
/// largest. Null if there is none.
ExplainedRunPtr featuredRun(std::span<const ExplainedRunPtr> latest, const Project &project);

} // namespace runboard
