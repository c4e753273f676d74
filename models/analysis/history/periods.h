#pragma once

#include "models/analysis/history/figures.h"

namespace runboard {

/// The period in view beside the one of the same length before it.
struct PeriodComparison
{
    TimeRange earlierRange;
    Figures current;
    Figures earlier;
    bool hasAllJobs = true;
    /// Present if the stored history begins after the earlier period does.
    std::optional<Time> storedFrom;
};

} // namespace runboard
