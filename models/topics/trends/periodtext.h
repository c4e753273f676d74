#pragma once

#include "models/analysis/history/trends.h"
#include "models/domain/base/text.h"

namespace runboard {

/// Whether runs are slower, and whether more is wasted.
Summary periodSummary(const PeriodComparison &comparison);

} // namespace runboard
