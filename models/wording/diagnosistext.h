#pragma once

#include "models/analysis/runs/lastpass.h"

namespace runboard {

QString comparisonText(const Comparison &comparison);

} // namespace runboard
