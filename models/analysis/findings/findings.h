#pragma once

#include "models/analysis/findings/flakes.h"
#include "models/analysis/findings/projectstate.h"
#include "models/domain/filter.h"

namespace runboard {

/// What findings are made of, beside the state of the watched branches.
struct FindingSources
{
    FlakeTally flakes;
    std::vector<Deprecation> deprecations;
    /// The latest first, of any time.
    std::vector<Finding> coverageDrops;
};

/// Those in view, the most urgent first and the muted last.
std::vector<Finding> findingsOf(const ProjectState &state, const FindingSources &sources, const Filter &filter,
                                Time now);

bool ranksBefore(const Finding &left, const Finding &right);

/// What `Preferences::muted` holds for a muted finding.
QString muteMark(const Finding &finding);

bool isMutedIn(const Preferences &preferences, const Finding &finding);

} // namespace runboard
