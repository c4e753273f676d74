#include "models/analysis/history/trends.h"

namespace runboard {

namespace {

constexpr qint64 mostDailyPoints = 120;
constexpr qsizetype mostRunners = 5;

} // namespace

Trends trendFrame(Time first, Time last)
{
    const QDate firstDay = toLocal(first).date();
    const QDate lastDay = toLocal(last).date();
    Trends trends{.daysAPoint = firstDay.daysTo(lastDay) < mostDailyPoints ? 1 : 7};
    Time start = toTime(firstDay.startOfDay());
    for (QDate day = firstDay; day <= lastDay; day = day.addDays(trends.daysAPoint)) {
        const Time end = toTime(day.addDays(trends.daysAPoint).startOfDay());
        trends.points.push_back({day, {std::exchange(start, end), end}});
    }
    return trends;
}

void fillTrends(Trends &trends, std::span<const Figures> figures)
{
    QHash<QString, Histogram> waitsByRunner;
    for (auto own = figures.begin(); TrendPoint & point : trends.points) {
        const Figures &figure = *own++;
        point.outcomes = figure.outcomes;
        point.results = figure.results();
        point.median = figure.durations.median();
        point.p95 = figure.durations.percentile(95);
        point.timeLost = figure.timeLost;
        Histogram allWaits;
        for (const auto &[labels, waits] : figure.waits) {
            if (labels.isEmpty())
                continue;
            allWaits.add(waits);
            point.queueTimes[labels] = *waits.percentile(95);
            waitsByRunner[labels].add(waits);
        }
        point.medianQueue = allWaits.median();
    }
    trends.runners = waitsByRunner.keys();
    trends.runners.sort();
    std::ranges::stable_sort(trends.runners, std::greater(),
                             [&](const QString &labels) { return waitsByRunner[labels].percentile(95); });
    trends.runners = trends.runners.mid(0, mostRunners);
}

} // namespace runboard
