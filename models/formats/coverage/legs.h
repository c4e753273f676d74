#pragma once

#include "models/domain/codehost/coverage.h"

namespace runboard {

/// Legs may have been built in other folders or on other systems. Modules stay apart, even where their paths are equal.
CoverageReport mergedLegs(std::vector<CoverageReport> legs);

} // namespace runboard
