#include "models/topics/trends/costtext.h"

#include "models/analysis/cost/criticalpath.h"
#include <QLocale>
#include <cmath>

namespace runboard {

namespace {

QString minutesText(Seconds time)
{
    return time < 1min || time >= 1h ? durationText(time)
                                     : Tr::tr("%1m").arg(std::chrono::round<std::chrono::minutes>(time).count());
}

QString savedJobsText(const Saving &saving)
{
    return listOf(saving.jobs, 1);
}

QString legText(const RunTiming::Leg &leg)
{
    const auto lengthOf = [](const Step &step) {
        return step.started && step.completed ? *step.completed - *step.started : 0s;
    };
    const std::vector<Step> &steps = leg.job->job.steps;
    const auto longest = std::ranges::max_element(steps, {}, lengthOf);
    const QString text = Tr::tr("%1 in %2").arg(minutesText(leg.work), shortened(leg.job->shortLabel(), 70));
    return longest != steps.end() && 2 * lengthOf(*longest) > leg.work
        ? Tr::tr("%1 (mostly “%2”)").arg(text, shortened(longest->name, 30))
        : text;
}

QString replayText(const CellCover &cover)
{
    return Tr::tr("Chosen on %1 older failures, it would have missed %2 of the %3 since.")
        .arg(numberText(cover.olderFailures), numberText(cover.missed), numberText(cover.newerFailures));
}

Summary savingWords(const Saving &saving)
{
    switch (saving.kind) {
    case Saving::Kind::Matrix:
        return {(saving.isOnlyOnPullRequests ? Tr::tr("Run %1 of the %2 cells of %3 only on watched branches")
                                             : Tr::tr("Run %1 of the %2 cells of %3 less often"))
                    .arg(numberText(saving.count), numberText(saving.outOf), saving.workflow),
                sentences({replayText(saving.cover), Tr::tr("Every axis value and required check stays.")})};
    case Saving::Kind::Superseded:
        return {Tr::tr("Cancel the superseded runs of %1").arg(saving.workflow),
                Tr::tr("%Ln runs went on after a newer commit had started on their branch.", nullptr, saving.count)};
    case Saving::Kind::Timeout:
        return {
            Tr::tr("Give %1 a time limit of %2").arg(shortened(saving.jobs.first(), 80), minutesText(saving.advised)),
            sentences({Tr::tr("Its longest pass took %1.").arg(minutesText(saving.length)),
                       Tr::tr("In %1, %Ln jobs were stopped only after over three times their longest pass.", nullptr,
                              saving.count)
                           .arg(saving.workflow)})};
    case Saving::Kind::AlwaysRed:
        return {
            Tr::tr("Fix or pause %n scheduled jobs of %1", nullptr, int(saving.jobs.size())).arg(saving.workflow),
            Tr::tr("Red for %n days or more: %1.", nullptr, int(saving.length / Days(1))).arg(savedJobsText(saving))};
    case Saving::Kind::Flakes:
        return {Tr::tr("Fix the flakes of %1").arg(saving.workflow),
                Tr::tr("%Ln runs had jobs that passed on a re-run. The costliest: %1.", nullptr, saving.count)
                    .arg(savedJobsText(saving))};
    case Saving::Kind::Shards:
        break;
    }
    return {
        Tr::tr("Even out the shards of %1").arg(shortened(saving.jobs.first(), 90)),
        Tr::tr("This one is on the critical path of %1 and takes %2, where its %3 shards take %4 on average.")
            .arg(saving.workflow, minutesText(saving.length), numberText(saving.outOf), minutesText(saving.advised))};
}

} // namespace

QString moneyText(const Spend &spend)
{
    return spend.isPriced() ? Tr::tr("$%1").arg(QLocale().toString(spend.usd, 'f', spend.usd < 100 ? 2 : 0))
                            : QString();
}

QString runnerTimeText(Seconds time)
{
    return time < 10h ? roughDurationText(time)
                      : Tr::tr("%1 h").arg(numberText(std::chrono::round<std::chrono::hours>(time).count()));
}

QString poolName(const QString &labels)
{
    return labels.isEmpty() ? Tr::tr("(no labels)") : printable(labels);
}

Summary costSummary(const CostView &view, const Project &project)
{
    const Spend &total = view.total;
    if (total.usage.runnerTime == 0s)
        return {Tr::tr("No runner time is known."),
                Tr::tr("The jobs of the runs in view have not been fetched, or none ran.")};
    const QString time = Tr::tr("%1 of runner time, or %2 billed minutes.")
                             .arg(runnerTimeText(total.usage.runnerTime), numberText(total.usage.billedMinutes));
    const QString money = total.isPriced() ? Tr::tr("An estimated %1 at list price.").arg(moneyText(total)) : QString();
    const bool isTimeFirst = project.isPublic || money.isEmpty();
    return {
        isTimeFirst ? time : money,
        sentences(
            {isTimeFirst ? money : time,
             project.isPublic && !money.isEmpty() ? Tr::tr("A public repository pays nothing for standard runners.")
                                                  : QString(),
             total.unpricedTime > 0s
                 ? Tr::tr("%1 are on runners with no price.").arg(runnerTimeText(total.unpricedTime))
                 : QString(),
             Tr::tr("%1 of the time was thrown away.")
                 .arg(percentText(double(total.usage.thrownAway.count()) / double(total.usage.runnerTime.count())))})};
}

Summary typicalPathSummary(const CostView &view)
{
    if (!view.typicalRun)
        return {Tr::tr("No critical path is known."), Tr::tr("It needs a run that passed or failed in one attempt.")};
    const RunTiming timing(*view.typicalRun, 1);
    Seconds length{};
    Seconds queued{};
    for (const RunTiming::Leg &leg : timing.path()) {
        length += leg.queue + leg.work;
        queued += leg.queue;
    }
    QStringList parts;
    for (const RunTiming::Leg &leg : timing.path()) {
        if (leg.queue * 10 >= length && leg.queue > 0s)
            parts.append(Tr::tr("%1 waiting for a runner").arg(minutesText(leg.queue)));
        if (leg.work * 10 >= length)
            parts.append(legText(leg));
    }
    return {
        printable(
            parts.isEmpty()
                ? Tr::tr("%1 takes %2, over %n jobs in a row.", nullptr, int(timing.path().size()))
                      .arg(view.workflow, minutesText(length))
                : Tr::tr("%1 takes %2: %3.").arg(view.workflow, minutesText(length), parts.join(Tr::tr(", then ")))),
        sentences({Tr::tr("In all, %1 of it is waiting for runners.").arg(minutesText(queued)),
                   Tr::tr("This is run %1, the most typical of %Ln runs.", nullptr, view.timedRuns)
                       .arg(view.typicalRun->run.number),
                   timing.isInferred() ? Tr::tr("The order of the jobs is inferred from their times.") : QString()})};
}

Summary savingText(const Saving &saving)
{
    const Summary words = savingWords(saving);
    return {printable(words.headline), printable(words.detail)};
}

QString unadvisedText(std::span<const Saving> matrices)
{
    QStringList reasons;
    for (const Saving &matrix : matrices.first(std::min<size_t>(matrices.size(), 2))) {
        const CellCover &cover = matrix.cover;
        if (!cover.hasEnoughFailures())
            reasons.append(Tr::tr("%1 has had too few real failures to judge its matrix: %2 older and %3 recent.")
                               .arg(matrix.workflow, numberText(cover.olderFailures), numberText(cover.newerFailures)));
        else if (cover.dropped.empty())
            reasons.append(Tr::tr("Every cell of %1 is needed.").arg(matrix.workflow));
        else
            reasons << Tr::tr("Dropping %1 of the %2 cells of %3 is not advised.")
                           .arg(numberText(matrix.count), numberText(matrix.outOf), matrix.workflow)
                    << replayText(cover);
    }
    return printable(reasons.join(u' '));
}

Cell runnerTimeCell(Seconds time)
{
    return {.text = time > 0s ? runnerTimeText(time) : QString(), .value = qint64(time.count())};
}

Cell moneyCell(const Spend &spend)
{
    Cell cell{.text = moneyText(spend),
              .value = spend.usd,
              .tone = Tone::Quiet,
              .toolTip = Tr::tr("An estimate at list price.")};
    if (spend.isPriced() && spend.unpricedTime > 0s) {
        cell.text = Tr::tr("%1 or more").arg(cell.text);
        cell.toolTip = sentences(
            {cell.toolTip, Tr::tr("%1 are on runners with no price.").arg(runnerTimeText(spend.unpricedTime))});
    }
    return cell;
}

double roundedMoney(double usd)
{
    return std::round(usd * 1e6) / 1e6;
}

} // namespace runboard
