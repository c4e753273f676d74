#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/domain/timestamps.h"

namespace runboard {

/// The state of watched branches in one word. Worst first.
enum class BranchHealth : quint8 { Broken, Unknown, Running, Passing };

BranchHealth healthOf(const ProjectState &state, Time now);
/// The worst of those that are not archived; unknown with none.
BranchHealth healthOf(std::span<const ProjectState> states, Time now);

} // namespace runboard
