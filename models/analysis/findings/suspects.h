#pragma once

#include "models/analysis/findings/finding.h"
#include "models/domain/codehost/pullrequest.h"

namespace runboard {

/// What runs and pull requests show of the commits after a finding's last good one, up to its first bad, oldest first.
/// That leaves out the commits inside a push. `pushes` are the branch's runs of that stretch, newest first, and
/// `merged` the pull requests that went into it then.
std::vector<Suspect> suspectsOf(const Finding &finding, std::span<const Run> pushes,
                                std::span<const PullRequest> merged);

/// One for each of `commits`, with the pull request that `known` has for it.
std::vector<Suspect> suspectsAmong(std::span<const Commit> commits, std::span<const Suspect> known);

/// With the pull request that its title names.
Suspect suspectOf(const Commit &commit);

} // namespace runboard
