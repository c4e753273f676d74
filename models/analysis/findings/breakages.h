#pragma once

#include "models/analysis/findings/track.h"

namespace runboard {

/// What is broken now. Jobs that one run broke are one finding.
std::vector<Finding> brokenFindings(const Track &track);

/// What was broken and passes again: the latest fix since `since`, and any others of the last week.
std::vector<Finding> fixedFindings(const Track &track, std::optional<Time> since, Time now);

} // namespace runboard
