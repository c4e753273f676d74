#include "models/topics/output/cell.h"

namespace runboard {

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
                Tr::tr("%1 of %Ln finished runs passed", nullptr, results.decided).arg(numberText(results.passed))};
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

QString Cell::plainText() const
{
    return printable(dotted({(glyphText(mark.glyph) + u' ' + text).trimmed(), note}));
}

Cell Cell::of(const Value &value, Time now)
{
    if (const auto *count = std::get_if<qint64>(&value.content()))
        return number(*count);
    if (const auto *time = std::get_if<Time>(&value.content()))
        return age(*time, now);
    const auto *text = std::get_if<QString>(&value.content());
    return {text ? *text : QString()};
}

Cell Cell::pill(const QString &text, Mark mark)
{
    return {.text = text, .mark = mark, .tone = mark.tone, .style = CellStyle::Pill};
}

Cell Cell::outcome(Outcome outcome)
{
    return {outcomeText(outcome), int(outcome), markOf(outcome)};
}

Cell Cell::lines(const Summary &words)
{
    return {.text = words.headline, .note = words.detail, .style = CellStyle::Strong};
}

} // namespace runboard
