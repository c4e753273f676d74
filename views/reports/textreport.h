#pragma once

#include "models/analysis/board.h"

namespace runboard {

/// For a person at a terminal. Long lists are cut, and say so.
QByteArray textReport(std::span<const BoardPtr> boards);

/// Only its heading and the findings.
QByteArray statusReport(std::span<const BoardPtr> boards);

} // namespace runboard
