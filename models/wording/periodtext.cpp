#include "models/wording/periodtext.h"

#include "models/domain/text.h"

namespace runboard {

namespace {

/// Smaller changes are noise.
constexpr double leastChangeInSpeed = 0.05;
constexpr double leastChangeInShareLost = 0.01;

QString speedSentence(Seconds now, Seconds before, int days)
{
    const double change = double((now - before).count()) / double(std::max(before, 1s).count());
    if (std::abs(change) < leastChangeInSpeed)
        return Tr::tr("Runs take as long as in the %n days before.", nullptr, days);
    return (change > 0 ? Tr::tr("Runs take %1 longer than in the %n days before.", nullptr, days)
                       : Tr::tr("Runs take %1 less time than in the %n days before.", nullptr, days))
        .arg(percentText(std::abs(change)));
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
    const auto &[earlierRange, current, earlier, hasAllJobs, storedFrom] = comparison;
    const int days = std::max(1, int(std::chrono::round<Days>(earlierRange.to - earlierRange.from).count()));
    if (earlier.count() == 0)
        return {
            {},
            Tr::tr("No runs of the %n days before are stored, so there is nothing to compare with.", nullptr, days)};

    QStringList verdicts;
    QStringList figures;
    if (current.durations.median() && earlier.durations.median()) {
        verdicts.append(speedSentence(*current.durations.median(), *earlier.durations.median(), days));
        figures.append(Tr::tr("Median %1, was %2")
                           .arg(durationText(*current.durations.median()), durationText(*earlier.durations.median())));
    } else {
        verdicts.append(Tr::tr("Too few runs passed to compare their speed with the %n days before.", nullptr, days));
    }
    // As shares, so that a busier period does not look more wasteful.
    if (current.shareLost() && earlier.shareLost()) {
        verdicts.append(wasteSentence(*current.shareLost(), *earlier.shareLost()));
        figures.append(Tr::tr("%1 of runner time lost, was %2")
                           .arg(percentText(*current.shareLost()), percentText(*earlier.shareLost())));
    }
    if (current.results().rate() && earlier.results().rate())
        figures.append(Tr::tr("pass rate %1, was %2")
                           .arg(percentText(*current.results().rate()), percentText(*earlier.results().rate())));
    if (storedFrom)
        figures.append(Tr::tr("history starts on %1").arg(dayText(toLocal(*storedFrom).date())));
    if (!hasAllJobs)
        figures.append(Tr::tr("not all jobs are fetched"));
    return {verdicts.join(u' '), dotted(figures)};
}

} // namespace runboard
