#pragma once

#include "models/analysis/board.h"

namespace runboard {

/// The format that docs/command-line.md describes. Keys are only ever added.
QByteArray jsonReport(std::span<const BoardPtr> boards);

} // namespace runboard
