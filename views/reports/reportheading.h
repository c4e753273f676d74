#pragma once

#include "models/analysis/board.h"

/// The sentences that every kind of report begins with.
namespace runboard {

/// "acme/app (GitHub), failing on main: CI".
QString projectHeadline(const Board &board);
/// Which runs it is about, and how fresh they are.
QString scopeText(const Board &board);
/// Why the findings may not be the whole truth, or that there are none; else empty.
QString findingsCaveat(const Board &board);

} // namespace runboard
