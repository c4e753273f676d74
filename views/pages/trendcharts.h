#pragma once

#include "models/analysis/trends.h"
#include "views/widgets/trendchart.h"

/// What each chart of the Trends page draws.
namespace runboard::charts {

ChartData outcomes(const Trends &trends);
ChartData passRate(const Trends &trends);
ChartData duration(const Trends &trends);
ChartData timeLost(const Trends &trends);
ChartData queueTime(const Trends &trends);

} // namespace runboard::charts
