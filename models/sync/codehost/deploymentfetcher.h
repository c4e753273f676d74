#pragma once

#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// Lists the latest deployments, and asks for the state of those that changed or are under way.
void syncDeployments(CodeHostPass &pass, const Call &call);

} // namespace runboard
