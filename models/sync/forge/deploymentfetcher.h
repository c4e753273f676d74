#pragma once

#include "models/sync/forge/forgepass.h"

namespace runboard {

/// Lists the latest deployments, and asks for the state of those that changed or are under way.
void syncDeployments(ForgePass &pass, const Call &call);

} // namespace runboard
