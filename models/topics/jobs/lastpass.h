#pragma once

#include "models/analysis/runs/lastpass.h"
#include "models/topics/output/document.h"

namespace runboard {

/// What differs between a job and its last pass.
Detail comparisonDetail(const Comparison &comparison, const Project &project);

} // namespace runboard
