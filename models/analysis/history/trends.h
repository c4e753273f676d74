#pragma once

#include "models/analysis/history/figures.h"
#include "models/domain/runs/statistics.h"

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

/// One workflow's median duration in two periods: of its passes, or of its failures unless it passed in both.
struct SpeedComparison
{
    QString workflow;
    Seconds current{};
    Seconds earlier{};

    static std::optional<SpeedComparison> of(const QString &workflow, const Figures &current, const Figures &earlier)
    {
        for (const auto durations : {&Figures::durations, &Figures::failedDurations}) {
            if ((current.*durations).median() && (earlier.*durations).median())
                return SpeedComparison{workflow, *(current.*durations).median(), *(earlier.*durations).median()};
        }
        return std::nullopt;
    }
};

/// The period in view beside the one of the same length before it.
struct PeriodComparison
{
    TimeRange earlierRange;
    Figures current;
    Figures earlier;
    bool hasAllJobs = true;
    /// Present if the stored history begins after the earlier period does.
    std::optional<Time> storedFrom;
    /// The workflow with the most runner time first.
    std::vector<SpeedComparison> speeds;
};

} // namespace runboard
