#pragma once

#include "models/analysis/history/figures.h"
#include "models/domain/statistics.h"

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
    /// The runner labels with the longest queues, at most five.
    QStringList runners;
    /// The name of the workflow that the durations are of; empty if they are a job's.
    QString timedWorkflow;
};

/// Empty points by local day or week, from the day of `first` to that of `last`.
Trends trendFrame(Time first, Time last);
/// `figures` has an entry for each point.
void fillTrends(Trends &trends, std::span<const Figures> figures);

} // namespace runboard
