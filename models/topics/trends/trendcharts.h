#pragma once

#include "models/analysis/cost/costview.h"
#include "models/topics/output/chartdata.h"

/// What each chart of the pages and the reports draws.
namespace runboard::charts {

ChartData outcomes(const Trends &trends);
ChartData passRate(const Trends &trends);
ChartData duration(const Trends &trends);
ChartData timeLost(const Trends &trends);
ChartData queueTime(const Trends &trends);
ChartData runnerTime(const CostView &view);
/// These two by the hour of the week.
ChartData poolQueue(const CostView::Pool &pool);
ChartData poolLoad(const CostView::Pool &pool);

} // namespace runboard::charts
