#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/judge/observations.h"

namespace runboard {

struct Rise
{
    /// The position of the first slower value.
    size_t split = 0;
    Seconds before{};
    Seconds after{};
};

/// A rise that begins at `firstRecent` or later, is clearly apart from the 40 values before it, and still
/// holds. The median must rise by over 20% and over a minute.
std::optional<Rise> slowdownIn(const std::vector<Seconds> &durations, size_t firstRecent = 0);

inline constexpr Days slowdownIsNewsFor(28);

/// Jobs that one run made slower are one finding.
std::vector<Finding> slowerFindings(const BranchHistory &branchHistory, const Observations &observations);

/// The step that accounts for over half of the difference, or none.
QString stepThatGrew(const Job &quick, const Job &slow);

} // namespace runboard
