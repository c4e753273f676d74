#pragma once

#include "models/analysis/findings/latestresults.h"

namespace runboard {

/// What is broken now. Jobs that one run broke are one finding.
std::vector<Finding> brokenFindings(const BranchHistory &branchHistory, const LatestResults &latest);
/// Each job's latest fix, the latest first. Jobs that one run fixed are one finding.
std::vector<Finding> fixFindings(const BranchHistory &branchHistory, const LatestResults &latest);

} // namespace runboard
