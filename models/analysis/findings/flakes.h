#pragma once

#include "models/analysis/findings/track.h"

namespace runboard {

/// Jobs that failed and then passed in a later attempt, the most frequent first. `runs` are newest first.
/// Jobs that only ever did so together are one finding.
std::vector<Finding> flakyFindings(std::span<const RunPtr> runs);

} // namespace runboard
