#pragma once

#include "models/analysis/findings/flakes.h"
#include "models/analysis/findings/machines.h"
#include "models/analysis/findings/projectstate.h"
#include "models/domain/projects/filter.h"

namespace runboard {

/// What findings are made of, beside the state of the watched branches.
struct FindingSources
{
    FlakeTally flakes;
    std::vector<Deprecation> deprecations;
    /// The latest first, of any time.
    std::vector<Finding> coverageDrops;
    std::vector<MachineRecord> machines;
    std::vector<Outage> outages;
};

/// Those in view, the most urgent first and the muted last.
std::vector<Finding> findingsOf(const ProjectState &state, const FindingSources &sources, const Filter &filter,
                                Time now);

/// By what is new, and then by what it costs.
bool ranksBefore(const Finding &left, const Finding &right, Time now);

/// A confirmed breakage whose jobs have been red for so long is no longer news.
inline constexpr Days breakageIsNewFor(14);

bool isOldBreakage(const Finding &finding, Time now);

/// For a mute or a mark, which ends when the finding changes.
QString hashOfState(const QString &state);

void setMuted(Preferences &preferences, const Finding &finding, bool isMuted);

bool isMutedIn(const Preferences &preferences, const Finding &finding);

} // namespace runboard
