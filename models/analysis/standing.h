#pragma once

#include "models/analysis/projectstate.h"

namespace runboard {

/// The state of watched branches in one word. Worst first.
enum class Standing : quint8 { Broken, Unknown, Running, Passing };

Standing standingOf(const ProjectState &state, Time now);
/// The worst of those that are not archived; unknown with none.
Standing standingOf(std::span<const ProjectState> states, Time now);
/// "CI #12 on main: about 4m left".
QString buildText(const RunningBuild &build, Time now);

} // namespace runboard
