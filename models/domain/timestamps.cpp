#include "models/domain/timestamps.h"

#include "models/domain/text.h"

#include <QLocale>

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
    return toLocal(time).toUTC().toString(Qt::ISODate);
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
    return date.year() == QDate::currentDate().year() ? QLocale().toString(date, Tr::tr("d MMM")) : dateText(date);
}

} // namespace runboard
