#pragma once

#include "models/analysis/findings/branchhistory.h"

namespace runboard {

struct Rise
{
    /// The position of the first slower value.
    size_t split = 0;
    Seconds before{};
    Seconds after{};
};

/// At the split with the least absolute deviation, if the median rises there by over 20% and over a minute.
std::optional<Rise> slowdownIn(const std::vector<Seconds> &durations);

/// Jobs that one run made slower are one finding.
std::vector<Finding> slowerFindings(const BranchHistory &branchHistory);

} // namespace runboard
