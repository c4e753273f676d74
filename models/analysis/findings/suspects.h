#pragma once

#include "models/analysis/findings/finding.h"
#include "models/domain/pullrequest.h"

namespace runboard {

/// The commits after a finding's last good one, up to its first bad, oldest first. `pushes` are the branch's runs of
/// that stretch, newest first, and `merged` the pull requests that went into it then.
std::vector<Suspect> suspectsOf(const Finding &finding, std::span<const Run> pushes,
                                std::span<const PullRequest> merged);

} // namespace runboard
