#include "models/topics/trends/periodtext.h"

namespace runboard {

namespace {

/// Smaller changes are noise.
constexpr double leastChangeInSpeed = 0.05;
constexpr double leastChangeInShareLost = 0.01;

double changeIn(const SpeedComparison &speed)
{
    return double((speed.current - speed.earlier).count()) / double(std::max(speed.earlier, 1s).count());
}

QString speedSentence(const SpeedComparison &speed, int days)
{
    const double change = changeIn(speed);
    if (std::abs(change) < leastChangeInSpeed)
        return Tr::tr("%1 takes as long as in the %n days before.", nullptr, days).arg(speed.workflow);
    return (change > 0 ? Tr::tr("%1 takes %2 longer than in the %n days before.", nullptr, days)
                       : Tr::tr("%1 takes %2 less time than in the %n days before.", nullptr, days))
        .arg(speed.workflow, percentText(std::abs(change)));
}

QString otherChanges(std::span<const SpeedComparison> speeds)
{
    QStringList changes;
    for (const SpeedComparison &speed : speeds) {
        if (std::abs(changeIn(speed)) >= leastChangeInSpeed && std::chrono::abs(speed.current - speed.earlier) >= 1min)
            changes.append(
                Tr::tr("%1 %2, was %3").arg(speed.workflow, durationText(speed.current), durationText(speed.earlier)));
    }
    return dotted(changes.mid(0, 3));
}

QString wasteSentence(double now, double before)
{
    if (std::abs(now - before) < leastChangeInShareLost)
        return Tr::tr("Waste is about the same.");
    return now > before ? Tr::tr("More is wasted.") : Tr::tr("Less is wasted.");
}

} // namespace

Summary periodSummary(const PeriodComparison &comparison)
{
    const auto &[earlierRange, current, earlier, hasAllJobs, storedFrom, speeds] = comparison;
    const int days = std::max(1, int(std::chrono::round<Days>(earlierRange.to - earlierRange.from).count()));
    if (earlier.count() == 0)
        return {
            {},
            Tr::tr("No runs of the %n days before are stored, so there is nothing to compare with.", nullptr, days)};

    QStringList verdicts;
    QStringList figures;
    if (!speeds.empty()) {
        verdicts.append(speedSentence(speeds.front(), days));
        figures.append(Tr::tr("Median %1, was %2")
                           .arg(durationText(speeds.front().current), durationText(speeds.front().earlier)));
        figures.append(otherChanges(std::span(speeds).subspan(1)));
    } else {
        verdicts.append(Tr::tr("No workflow has runs to compare its speed with the %n days before.", nullptr, days));
    }
    // As shares, so that a busier period does not look more wasteful.
    if (current.shareLost() && earlier.shareLost()) {
        verdicts.append(wasteSentence(*current.shareLost(), *earlier.shareLost()));
        figures.append(Tr::tr("%1 of runner time lost, was %2")
                           .arg(percentText(*current.shareLost()), percentText(*earlier.shareLost())));
    }
    if (current.results().rate() && earlier.results().rate())
        figures.append(
            (speeds.size() > 1 ? Tr::tr("pass rate of all workflows %1, was %2") : Tr::tr("pass rate %1, was %2"))
                .arg(percentText(*current.results().rate()), percentText(*earlier.results().rate())));
    if (storedFrom)
        figures.append(Tr::tr("history starts on %1").arg(dayText(toLocal(*storedFrom).date())));
    if (!hasAllJobs)
        figures.append(Tr::tr("not all jobs are fetched"));
    return {printable(verdicts.join(u' ')), printable(dotted(figures))};
}

} // namespace runboard
