#pragma once

#include <QDateTime>
#include <QString>
#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <vector>

namespace runboard {

using namespace std::chrono_literals;

using Seconds = std::chrono::seconds;
using Days = std::chrono::days;
using Time = std::chrono::sys_seconds;
using Clock = std::function<Time()>;

/// From `from` up to, but not including, `to`.
struct TimeRange
{
    Time from;
    Time to;

    bool contains(Time time) const { return from <= time && time < to; }
    bool operator==(const TimeRange &) const = default;
};

Time systemTime();
Time timeFromEpoch(qint64 seconds);
qint64 epochSeconds(Time time);
Time toTime(const QDateTime &dateTime);
QDateTime toLocal(Time time);

std::optional<Time> parseIsoTime(const QString &text);
QString isoText(Time time);

/// "45s", "3m 36s", "2h 05m".
QString durationText(Seconds duration);
/// "45s", "7m", "2.5 h", for cells and chart axes.
QString roughDurationText(Seconds duration);
/// The rough text where that is exact, for a mark on an axis.
QString tickText(Seconds duration);
/// "3 h ago".
QString ageText(Time time, Time now);
/// "24 Jan 2024, 17:04", in local time.
QString dateTimeText(Time time);
QString dateText(QDate date);
/// "24 Jan".
QString dayText(QDate date);

/// A set of moments, as ranges that neither touch nor overlap.
class TimeRanges
{
public:
    void add(TimeRange range);
    void add(const TimeRanges &other);
    /// Drops the moments from `end` on.
    void cutAt(Time end);

    /// The parts of `range` that are not in the set, newest first.
    std::vector<TimeRange> gapsIn(TimeRange range) const;
    /// Oldest first.
    const std::vector<TimeRange> &ranges() const { return m_ranges; }

private:
    std::vector<TimeRange> m_ranges;
};

/// The smallest round step that divides `length` into at most `mostSteps`.
inline Seconds roundStep(Seconds length, int mostSteps)
{
    constexpr std::array<Seconds, 15> steps{1s,   2s,    5s,    10s,   15s, 30s, 1min, 2min,
                                            5min, 10min, 15min, 30min, 1h,  2h,  5h};
    const auto fits = [&](Seconds step) { return step * std::max(1, mostSteps) >= length; };
    if (const auto step = std::ranges::find_if(steps, fits); step != steps.end())
        return *step;
    Seconds step = 10h;
    while (!fits(step))
        step *= 2;
    return step;
}

} // namespace runboard
