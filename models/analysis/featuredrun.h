#pragma once

#include "models/analysis/board.h"

namespace runboard {

/// Of each workflow, its latest decided watched run, or else its latest with jobs.
std::vector<RunPtr> latestResults(const Board &board);

/// The one of those whose matrix is most worth a look: a failing watched one, and then the largest.
RunPtr featuredRun(const Board &board);

} // namespace runboard
