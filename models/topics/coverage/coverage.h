#pragma once

#include "models/formats/coverage/comparison.h"
#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

Members coverageMembers(const CoverageDiff &diff);
/// With its files.
Members comparisonMembers(const CoverageComparison &comparison);

/// The default branch's trend.
Result<Answer> coverageAnswer(Index &index, const Question &question);

/// A point a commit, thinned out where there are many. An incomplete one is left out of the line.
ChartData coverageChart(const CoverageTrend &trend);

/// Which of `count` commits a point of that chart stands for.
size_t coveragePointAt(int point, size_t count);

} // namespace runboard
