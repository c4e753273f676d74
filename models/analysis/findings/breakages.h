#pragma once

#include "models/analysis/findings/latestresults.h"

namespace runboard {

/// What is broken now. Jobs that one run broke are one finding.
std::vector<Finding> brokenFindings(const Track &track);
std::vector<Finding> brokenFindings(const Track &track, const LatestResults &latest);

/// Of a track's fixes, the latest first, those that are still news: the latest in the period, and the past week's.
std::vector<Finding> recentFixes(std::vector<Finding> fixes, std::optional<Time> since, Time now);

/// All that follows from a track alone: what is broken, every fix, and what is slower.
std::vector<Finding> findingsOfTrack(const Track &track, const LatestResults &latest);

} // namespace runboard
