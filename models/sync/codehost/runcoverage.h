#pragma once

#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// For a service with no list of all artifacts: asks the latest finished runs, once each, for the percentage that
/// they state, which is saved, and for their artifacts, which are returned.
std::vector<RunArtifact> askRunsForCoverage(CodeHostPass &pass, const Call &call);

} // namespace runboard
