#pragma once

#include "models/analysis/errors/logreading.h"

namespace runboard {

/// The part of a failed job's log that is kept for good, as a log: its errors with their surroundings, the end of the
/// failing step, its runner image and its deprecation warnings. Reading it gives the errors that the whole log gave.
QByteArray excerptOf(const Log &log, std::optional<Time> firstFailure);

/// With the deprecation warnings.
Explanation explanationIn(const Log &excerpt);

} // namespace runboard
