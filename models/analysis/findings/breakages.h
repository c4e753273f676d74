#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/judge/faultstreaks.h"

namespace runboard {

/// What is broken now, confirmed or not.
std::vector<Finding> brokenFindings(const BranchHistory &branchHistory, const Observations &observations,
                                    const LatestResults &latest);
/// Each job's latest fix of a confirmed breakage, the latest first. Jobs that one run fixed are one finding.
std::vector<Finding> fixFindings(const BranchHistory &branchHistory, const Observations &observations,
                                 const LatestResults &latest);

/// Makes one breakage of those that have the same error in several workflows of a branch.
void joinAcrossWorkflows(std::vector<Finding> &findings);

} // namespace runboard
