#pragma once

#include "app/cli/options.h"
#include "models/monitor/tokens.h"
#include "models/sync/projectsync.h"

namespace runboard {

/// Runs the event loop until a signal ends it.
ExitStatus runWatchCommand(const Options &options, const SyncEnvironment &environment, Tokens &tokens);

} // namespace runboard
