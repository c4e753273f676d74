#pragma once

#include "models/analysis/board.h"

namespace runboard {

/// A row for each execution of a job. Columns are only ever added, at the end.
QByteArray csvReport(std::span<const BoardPtr> boards);

} // namespace runboard
