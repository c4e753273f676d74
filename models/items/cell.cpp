#include "models/items/cell.h"

#include "models/domain/base/text.h"

namespace runboard {

QVariant Cell::data(int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return printable(text);
    case Qt::AccessibleTextRole:
        return printable(note.isEmpty() ? text : text + u", "_s + note);
    case Qt::ToolTipRole:
        if (exactTime && toolTip.isEmpty())
            return plainToolTip(dateTimeText(*exactTime));
        return plainToolTip(toolTip.isEmpty() ? (text + u'\n' + note).trimmed() : toolTip);
    case SortRole:
        return value.isValid() ? value : text;
    case MarkRole:
        return QVariant::fromValue(mark);
    case ToneRole:
        return QVariant::fromValue(tone);
    case StyleRole:
        return QVariant::fromValue(style);
    case BarsRole:
        return bars.isEmpty() ? QVariant() : QVariant::fromValue(bars);
    case TilesRole:
        return tiles.isEmpty() ? QVariant() : QVariant::fromValue(tiles);
    case ShareRole:
        return share ? QVariant(*share) : QVariant();
    case NoteRole:
        return printable(note);
    default:
        return {};
    }
}

Cell Cell::number(qint64 number)
{
    return {numberText(number), number};
}

Cell Cell::duration(std::optional<Seconds> duration)
{
    return {duration ? durationText(*duration) : QString(), qint64(duration.value_or(-1s).count())};
}

Cell Cell::passRate(PassCount results)
{
    const std::optional<double> rate = results.rate();
    if (!rate)
        return {.value = 2.0};
    return {.text = Tr::tr("%1 of %2").arg(percentText(*rate), numberText(results.decided)),
            .value = *rate,
            .toolTip =
                Tr::tr("%1 of %Ln decided runs passed", nullptr, results.decided).arg(numberText(results.passed))};
}

Cell Cell::age(Time time, Time now)
{
    return {.text = ageText(time, now), .value = epochSeconds(time), .tone = Tone::Quiet, .exactTime = time};
}

Cell Cell::job(const JobMention &job)
{
    return {.text = job.shortLabel(),
            .mark = job.passedOnRetry ? flakyMark : markOf(job.outcome),
            .toolTip = job.label() + u'\n' + outcomeText(job.outcome)};
}

Cell Cell::job(const Execution &job)
{
    return Cell::job(JobMention{.name = job.job.name,
                                .twin = job.twin,
                                .outcome = job.outcome,
                                .passedOnRetry = job.passedOnRetry,
                                .shortName = job.shortName});
}

Mark markOf(const Execution &job)
{
    return job.passedOnRetry ? flakyMark : markOf(job.outcome);
}

Mark markOf(const Message &message)
{
    if (message.kind == MessageKind::Cancellation)
        return markOf(Outcome::Cancelled);
    if (message.noise || (message.kind == MessageKind::Other && message.annotation.level == Annotation::Level::Notice))
        return {Glyph::Ring, Tone::Quiet};
    return message.annotation.level == Annotation::Level::Failure ? Mark{Glyph::Cross, Tone::Bad}
                                                                  : Mark{Glyph::Triangle, Tone::Warning};
}

} // namespace runboard
