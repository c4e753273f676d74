#pragma once

#include "models/analysis/cost/costview.h"
#include "models/analysis/history/trends.h"
#include "models/analysis/overview/pages.h"
#include "views/drawing/chartdata.h"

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

/// A point a commit, thinned out where there are many. An incomplete one is left out of the line.
ChartData coverage(const CoverageTrend &trend);
/// Which of `count` commits a point of that chart stands for.
size_t coveragePointAt(int point, size_t count);

} // namespace runboard::charts
