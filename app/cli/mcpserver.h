#pragma once

#include "app/cli/options.h"
#include "models/monitor/tokens.h"
#include "models/sync/projectsync.h"

namespace runboard {

/// Speaks the Model Context Protocol on standard input and output, with its old handshake and without, until the
/// input ends.
ExitStatus runMcpServer(const SyncEnvironment &environment, Tokens &tokens);

} // namespace runboard
