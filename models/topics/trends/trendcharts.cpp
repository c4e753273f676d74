#include "models/topics/trends/trendcharts.h"

#include "models/topics/jobs/runtext.h"
#include <QLocale>
#include <QTime>

namespace runboard::charts {
namespace {

using Point = std::optional<double>;

ChartData frame(const Trends &trends, ChartData::Shape shape, ChartData::Unit unit, const QString &emptyText)
{
    ChartData data{.shape = shape, .unit = unit, .emptyText = emptyText};

    for (const TrendPoint &point : trends.points)
        data.labels.append(dayText(point.day));
    return data;
}

std::vector<Point> along(const Trends &trends, const std::function<Point(const TrendPoint &)> &valueOf)
{
    std::vector<Point> values;
    std::ranges::transform(trends.points, std::back_inserter(values), valueOf);
    return values;
}

ChartData weekFrame(ChartData::Unit unit, const QString &emptyText)
{
    ChartData data{.shape = ChartData::Shape::StackedBars, .unit = unit, .emptyText = emptyText};
    for (int hour = 0; hour < PoolTally::hoursInAWeek; ++hour) {
        data.labels.append(QLocale().dayName(hour / 24 + 1, QLocale::ShortFormat));
        data.remarks.append(Tr::tr("from %1").arg(QTime(hour % 24, 0).toString(u"HH:mm")));
    }
    return data;
}

Point inSeconds(std::optional<Seconds> time)
{
    return time ? Point(double(time->count())) : std::nullopt;
}

template <typename Key, typename Mapped>
std::optional<Mapped> lookUp(const std::map<Key, Mapped> &map, const Key &key)
{
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

ChartData outcomes(const Trends &trends)
{
    ChartData data = frame(trends, ChartData::Shape::StackedBars, ChartData::Unit::Count, Tr::tr("No runs."));
    const auto add = [&](const QString &name, Tone tone, const std::function<bool(Outcome)> &includes) {
        data.series.push_back({name, tone, along(trends, [&](const TrendPoint &point) {
                                   int total = 0;
                                   for (const auto &[outcome, count] : point.outcomes)
                                       total += includes(outcome) ? count : 0;
                                   return total > 0 ? Point(total) : std::nullopt;
                               })});
    };
    add(Tr::tr("passed"), Tone::Good, [](Outcome outcome) { return outcome == Outcome::Passed; });
    add(Tr::tr("failed"), Tone::Bad,
        [](Outcome outcome) { return isFailure(outcome) && outcome != Outcome::TimedOut; });
    add(Tr::tr("timed out"), Tone::Warning, [](Outcome outcome) { return outcome == Outcome::TimedOut; });
    add(Tr::tr("cancelled"), Tone::Quiet, [](Outcome outcome) { return outcome == Outcome::Cancelled; });
    add(Tr::tr("other"), Tone::Accent,
        [](Outcome outcome) { return !isDecided(outcome) && outcome != Outcome::Cancelled; });
    return data;
}

ChartData passRate(const Trends &trends)
{
    ChartData data =
        frame(trends, ChartData::Shape::Lines, ChartData::Unit::Share, Tr::tr("Nothing has passed or failed."));
    data.series.push_back(
        {Tr::tr("passed"), Tone::Good, along(trends, [](const TrendPoint &point) { return point.results.rate(); })});
    for (const TrendPoint &point : trends.points)
        data.remarks.append(
            Tr::tr("%1 of %Ln finished runs", nullptr, point.results.decided).arg(numberText(point.results.passed)));
    return data;
}

ChartData duration(const Trends &trends)
{
    ChartData data = frame(trends, ChartData::Shape::Lines, ChartData::Unit::Seconds,
                           Tr::tr("Durations are of passes, and there are none."));
    data.series.push_back({Tr::tr("median"), Tone::Accent,
                           along(trends, [](const TrendPoint &point) { return inSeconds(point.median); })});
    data.series.push_back({Tr::tr("p95"), Tone::Accent,
                           along(trends, [](const TrendPoint &point) { return inSeconds(point.p95); }), true});
    return data;
}

ChartData timeLost(const Trends &trends)
{
    ChartData data = frame(trends, ChartData::Shape::StackedBars, ChartData::Unit::Seconds,
                           Tr::tr("None in the jobs that are stored."));
    for (const Cause cause : allCauses)
        data.series.push_back({causeText(cause).toLower(), size_t(cause), along(trends, [&](const TrendPoint &point) {
                                   return inSeconds(lookUp(point.timeLost, cause));
                               })});
    return data;
}

ChartData queueTime(const Trends &trends)
{
    ChartData data =
        frame(trends, ChartData::Shape::Lines, ChartData::Unit::Seconds, Tr::tr("No queue times are known."));
    for (const QString &runner : trends.runners)
        data.series.push_back({runner, data.series.size(), along(trends, [&](const TrendPoint &point) {
                                   return inSeconds(lookUp(point.queueTimes, runner));
                               })});
    return data;
}

ChartData runnerTime(const CostView &view)
{
    ChartData data = frame(view.trends, ChartData::Shape::StackedBars, ChartData::Unit::Seconds,
                           Tr::tr("None in the jobs that are stored."));
    data.series = {{Tr::tr("used"), Tone::Accent}, {Tr::tr("thrown away"), Tone::Warning}};
    for (const Usage &usage : view.usageAlong) {
        data.series[0].values.push_back(inSeconds(usage.runnerTime - usage.thrownAway));
        data.series[1].values.push_back(inSeconds(usage.thrownAway));
    }
    return data;
}

ChartData poolQueue(const CostView::Pool &pool)
{
    ChartData data = weekFrame(ChartData::Unit::Seconds, Tr::tr("No queue times are known."));
    data.series = {{Tr::tr("mean"), Tone::Warning}};
    std::ranges::transform(pool.queueTimes, std::back_inserter(data.series[0].values), inSeconds);
    return data;
}

ChartData poolLoad(const CostView::Pool &pool)
{
    ChartData data = weekFrame(ChartData::Unit::Mean, Tr::tr("No job ran."));
    data.series = {{Tr::tr("mean"), Tone::Accent, {pool.jobsAtOnce.begin(), pool.jobsAtOnce.end()}}};
    return data;
}

} // namespace runboard::charts
