#pragma once

#include "models/analysis/runs/lastpass.h"
#include "models/analysis/runs/testresults.h"
#include "models/wording/summary.h"

namespace runboard {

QString comparisonText(const Comparison &comparison);
Summary testsSummary(const TestResults &results);

} // namespace runboard
