#pragma once

#include "models/domain/base/wholefile.h"
#include "models/index/index.h"

namespace runboard {

/// The format that docs/command-line.md describes. Keys are only ever added.
[[nodiscard]] Done writeJsonReport(Index &index, const std::vector<ScopePtr> &scopes, const Output &output);

} // namespace runboard
