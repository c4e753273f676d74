#include "models/topics/output/chartdata.h"

#include "models/domain/base/text.h"
#include "models/domain/codehost/coverage.h"
#include <QLocale>
#include <cmath>

namespace runboard {
namespace {

constexpr int mostValueSteps = 4;

double highestValue(const ChartData &data)
{
    double highest = 0;
    for (size_t point = 0; point < size_t(data.labels.size()); ++point) {
        double stack = 0;
        for (const ChartData::Series &series : data.series) {
            const double value = series.values[point].value_or(0);
            stack = data.shape == ChartData::Shape::StackedBars ? stack + value : value;
            highest = std::max(highest, stack);
        }
    }
    return highest;
}

double valueStep(const ChartData &data, double highest)
{
    if (data.unit == ChartData::Unit::Share)
        return 0.25;
    if (data.unit == ChartData::Unit::Seconds)
        return double(roundStep(Seconds(qCeil(highest)), mostValueSteps).count());
    for (qint64 power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (double(power * digit * mostValueSteps) >= highest)
                return double(power * digit);
        }
    }
}

/// Around the values and not from zero, as a single point of coverage matters.
QList<std::pair<double, QString>> percentTicks(const ChartData &data)
{
    const double highest = highestValue(data);
    double lowest = highest;
    for (const ChartData::Series &series : data.series) {
        for (const std::optional<double> &value : series.values)
            lowest = std::min(lowest, value.value_or(lowest));
    }
    const int step = int(valueStep(data, highest - lowest));
    const int first = std::clamp(qCeil(lowest / step) - 1, 0, 99 / step) * step;
    QList<std::pair<double, QString>> ticks;
    for (int value = first; value <= std::max(first + step, qCeil(highest / step) * step); value += step)
        ticks.append({value, Tr::tr("%1%").arg(value)});
    return ticks;
}

} // namespace

QString ChartData::valueText(double value) const
{
    if (unit == Unit::Share)
        return percentText(value);
    if (unit == Unit::Mean)
        return QLocale().toString(std::round(value * 10) / 10);
    if (unit == Unit::Percent)
        return Percent::of(value).text();
    return unit == Unit::Seconds ? durationText(Seconds(qRound64(value))) : numberText(qRound64(value));
}

QString ChartData::describe(int point) const
{
    QStringList lines{labels.at(point)};
    for (const Series &each : series) {
        if (const std::optional<double> value = each.values[size_t(point)])
            lines.append(Tr::tr("%1: %2").arg(each.name, valueText(*value)));
    }
    if (lines.size() == 1 && unit != Unit::Percent)
        return lines.first() + u'\n' + Tr::tr("Nothing");
    return (lines << remarks.value(point)).join(u'\n').trimmed();
}

QList<std::pair<double, QString>> ChartData::ticks() const
{
    if (unit == Unit::Percent)
        return percentTicks(*this);
    const double highest = unit == Unit::Share ? 1 : std::max(1.0, highestValue(*this));
    const double step = valueStep(*this, highest);
    QList<std::pair<double, QString>> ticks{{0, numberText(0)}};
    for (int index = 1; index <= qCeil(highest / step); ++index) {
        const Seconds time(qRound64(index * step));
        ticks.append({index * step, unit == Unit::Seconds ? tickText(time) : valueText(index * step)});
    }
    return ticks;
}

QList<int> ChartData::labelledPoints(int room) const
{
    const auto count = int(labels.size());
    const int every = (count - 1) / std::max(1, room) + 1;
    QList<int> points;
    // The last label keeps its distance from the edge, which would cut it.
    for (int point = every / 2; point < count - every / 3; point += every) {
        if (points.isEmpty() || labels[points.last()] != labels[point])
            points.append(point);
    }
    return points;
}

void ChartData::dropEmptySeries()
{
    std::erase_if(series, [](const Series &each) {
        return std::ranges::none_of(each.values, &std::optional<double>::has_value);
    });
}

} // namespace runboard
