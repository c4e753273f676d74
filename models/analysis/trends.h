#pragma once

#include "models/analysis/explainedrun.h"
#include "models/analysis/statistics.h"

namespace runboard {

/// The figures of one day, or of one week in a long period.
struct TrendPoint
{
    QDate day;
    TimeRange range;
    std::map<Outcome, int> outcomes;
    PassCount results;
    std::optional<Seconds> median;
    std::optional<Seconds> p95;
    std::map<Cause, Seconds> timeLost;
    std::optional<Seconds> medianQueue;
    /// The p95, by runner labels.
    std::map<QString, Seconds> queueTimes;
};

struct Trends
{
    int daysAPoint = 1;
    std::vector<TrendPoint> points;
    /// The runner labels that most jobs waited for, at most five.
    QStringList runners;
};

/// By local day, from `from` to `to`, and further where runs lie outside.
/// With a `job` key, every figure is that job's; without, outcomes and durations are those of whole runs.
Trends computeTrends(std::span<const RunPtr> runs, std::optional<TimeRange> period, const QString &job = {});

} // namespace runboard
