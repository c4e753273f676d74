#pragma once

#include "models/analysis/board.h"

namespace runboard {

/// The run whose matrix is most worth a look. Each workflow offers its latest decided watched run, or else its latest
/// with jobs; a failing watched one wins, and then the largest.
RunPtr featuredRun(const Board &board);

} // namespace runboard
