#pragma once

#include "app/cli/options.h"

namespace runboard {

/// `runboard coverage`, which needs neither the store nor the network.
ExitStatus runCoverageCommand(const Options &options);

} // namespace runboard
