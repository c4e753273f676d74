#include "models/domain/base/timestamps.h"

#include "models/domain/base/text.h"
#include <QLocale>
#include <algorithm>

namespace runboard {

Time systemTime()
{
    return std::chrono::floor<Seconds>(std::chrono::system_clock::now());
}

Time timeFromEpoch(qint64 seconds)
{
    return Time(Seconds(seconds));
}

qint64 epochSeconds(Time time)
{
    return time.time_since_epoch().count();
}

Time toTime(const QDateTime &dateTime)
{
    return timeFromEpoch(dateTime.toSecsSinceEpoch());
}

QDateTime toLocal(Time time)
{
    return QDateTime::fromSecsSinceEpoch(epochSeconds(time));
}

std::optional<Time> parseIsoTime(const QString &text)
{
    const QDateTime parsed = QDateTime::fromString(text, Qt::ISODateWithMs);
    return parsed.isValid() ? std::optional(toTime(parsed)) : std::nullopt;
}

QString isoText(Time time)
{
    static const QDateTime epoch = QDateTime::fromSecsSinceEpoch(0).toUTC();
    // Not by way of local time, for which the system looks at its time zone's file each time.
    return epoch.addSecs(epochSeconds(time)).toString(Qt::ISODate);
}

QString durationText(Seconds duration)
{
    const qint64 seconds = duration.count();
    if (duration < 1min)
        return Tr::tr("%1s").arg(seconds);
    if (duration < 1h)
        return Tr::tr("%1m %2s").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar(u'0'));
    return Tr::tr("%1h %2m").arg(numberText(seconds / 3600)).arg(seconds / 60 % 60, 2, 10, QChar(u'0'));
}

QString roughDurationText(Seconds duration)
{
    const auto seconds = double(duration.count());
    if (duration < 1min)
        return durationText(duration);
    if (duration < 1h)
        return Tr::tr("%1m").arg(qRound(seconds / 60));
    const double hours = seconds / 3600;
    return Tr::tr("%1 h").arg(hours < 10 ? QLocale().toString(hours, 'g', 2) : numberText(qRound64(hours)));
}

QString tickText(Seconds duration)
{
    return duration % (duration < 1h ? 1min : 30min) == 0s ? roughDurationText(duration) : durationText(duration);
}

QString ageText(Time time, Time now)
{
    const Seconds age = now - time;
    if (age < 1min)
        return Tr::tr("just now");
    if (age < 1h)
        return Tr::tr("%1 min ago").arg(age / 1min);
    if (age < 48h)
        return Tr::tr("%1 h ago").arg(age / 1h);
    if (age < Days(60))
        return Tr::tr("%n days ago", nullptr, int(age / Days(1)));
    return dateText(toLocal(time).date());
}

QString dateTimeText(Time time)
{
    return QLocale().toString(toLocal(time), Tr::tr("d MMM yyyy, HH:mm"));
}

QString dateText(QDate date)
{
    return QLocale().toString(date, Tr::tr("d MMM yyyy"));
}

QString dayText(QDate date)
{
    // In January, December needs no year.
    const QDate today = QDate::currentDate();
    const bool isClear = date.year() == today.year() || (date < today && date.daysTo(today) < 120);
    return isClear ? QLocale().toString(date, Tr::tr("d MMM")) : dateText(date);
}

void TimeRanges::add(TimeRange range)
{
    if (range.from >= range.to)
        return;
    const auto first = std::ranges::lower_bound(m_ranges, range.from, {}, &TimeRange::to);
    const auto end = std::ranges::upper_bound(m_ranges, range.to, {}, &TimeRange::from);
    if (first != end)
        range = {std::min(range.from, first->from), std::max(range.to, (end - 1)->to)};
    m_ranges.insert(m_ranges.erase(first, end), range);
}

void TimeRanges::add(const TimeRanges &other)
{
    for (const TimeRange range : other.m_ranges)
        add(range);
}

std::vector<TimeRange> TimeRanges::gapsIn(TimeRange range) const
{
    std::vector<TimeRange> gaps;
    for (const TimeRange known : m_ranges) {
        if (const Time end = std::min(known.from, range.to); range.from < end)
            gaps.push_back({range.from, end});
        range.from = std::max(range.from, known.to);
    }
    if (range.from < range.to)
        gaps.push_back(range);
    std::ranges::reverse(gaps);
    return gaps;
}

void TimeRanges::cutAt(Time end)
{
    std::erase_if(m_ranges, [end](const TimeRange &range) { return range.from >= end; });
    if (!m_ranges.empty())
        m_ranges.back().to = std::min(m_ranges.back().to, end);
}

} // namespace runboard
