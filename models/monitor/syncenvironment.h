#pragma once

#include "models/net/network.h"
#include "models/sync/projectsync.h"

namespace runboard {

/// With the index and the analysis as the sync's advisor.
SyncEnvironment syncEnvironment(const DataDirectory &directory, Network &network, Clock clock = systemTime);

} // namespace runboard
