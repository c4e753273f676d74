#include "models/wording/findingtext.h"

#include "models/domain/text.h"
#include "models/wording/grouptext.h"
#include "models/wording/runtext.h"
#include "models/wording/verdicttext.h"

namespace runboard {

namespace {

QString spanText(Seconds span)
{
    return span < 48h ? roughDurationText(span) : Tr::tr("%n days", nullptr, int(span / Days(1)));
}

QString dayOf(const Finding &finding)
{
    return dayText(toLocal(finding.when).date());
}

QString sinceSentence(const Finding &finding, const Breakage &breakage)
{
    const QString bad = shortHash(finding.firstBad);
    const QString good = shortHash(finding.lastGood);
    if (finding.lastGood.isEmpty())
        return Tr::tr("No pass in the stored history; failing since %1 at the latest.").arg(bad);
    if (breakage.mayBeOlder)
        return Tr::tr("Since %1 or earlier; last good %2.").arg(bad, good);
    if (finding.lastGood == finding.firstBad)
        return Tr::tr("Since %1, though the same commit %2 passed before.").arg(dateTimeText(finding.when), bad);
    return Tr::tr("Since %1 (%3, %n runs); last good %2.", nullptr, finding.count).arg(bad, good, dayOf(finding));
}

QString whatFails(const Finding &finding, const Breakage &breakage)
{
    if (const std::optional<RunSummary> &run = breakage.ofWorkflow) {
        const QString headline = summaryText(*run).headline;
        return headline.endsWith(u'.') ? headline.chopped(1) : headline;
    }
    if (breakage.verdict.hasPattern())
        return verdictSentence(breakage.verdict);
    if (finding.jobs.size() > 1)
        return Tr::tr("%n jobs fail, with no pattern: %1", nullptr, int(finding.jobs.size()))
            .arg(listOf(finding.jobs, 2));
    return (finding.citedJob->outcome == Outcome::TimedOut ? Tr::tr("%1 times out") : Tr::tr("%1 fails"))
        .arg(finding.citedJob->label());
}

Summary wordsFor(const Finding &finding, const Breakage &breakage)
{
    QStringList detail{sinceSentence(finding, breakage), verdictRemainder(breakage.verdict),
                       errorSentence(breakage.errors)};
    if (const std::optional<RunSummary> &run = breakage.ofWorkflow)
        detail << summaryText(*run).detail << missingParts(breakage.fetchState, run->jobs > 0);
    return {Tr::tr("%1 on %2: %3").arg(finding.workflow, finding.branch, whatFails(finding, breakage)),
            sentences(detail).simplified()};
}

Summary wordsFor(const Finding &finding, const MissedSchedule &schedule)
{
    return {Tr::tr("%1 has not started on schedule for %2").arg(finding.workflow, spanText(schedule.silence)),
            sentences({Tr::tr("It usually runs every %1.").arg(spanText(schedule.usualGap)),
                       schedule.wasDisabledByTheService
                           ? Tr::tr("The service disabled it because the repository was inactive.")
                           : QString()})};
}

Summary wordsFor(const Finding &finding, const Flake &flake)
{
    return {Tr::tr("%1 failed, then passed on the same commit %n times", nullptr, finding.count)
                .arg(listOf(finding.jobs, 2)),
            dotted({finding.workflow, Tr::tr("%1 of re-runs").arg(durationText(flake.rerunTime)),
                    errorSentence(flake.errors)})};
}

Summary wordsFor(const Finding &finding, const Slowdown &slowdown)
{
    QString text = Tr::tr("%1 went from %2 to %3")
                       .arg(finding.citedJob->label(), durationText(slowdown.before), durationText(slowdown.after));
    if (finding.jobs.size() > 1)
        text = Tr::tr("%1, and %n other jobs slowed too", nullptr, int(finding.jobs.size() - 1)).arg(text);
    return {text,
            Tr::tr("%1 on %2, since %3 “%4” on %5.")
                .arg(finding.workflow, finding.branch, shortHash(finding.firstBad), shortened(slowdown.title, 60),
                     dayOf(finding))};
}

Summary wordsFor(const Finding &finding, const DeprecatedTopic &topic)
{
    const Deprecation &first = topic.items.front();
    QStringList subjects;
    std::ranges::transform(topic.items, std::back_inserter(subjects), &Deprecation::subject);
    const QString when = !first.facts.deadline
        ? Tr::tr("%1 is deprecated").arg(first.topic())
        : (topic.isOverdue ? Tr::tr("%1 is past its date, %2") : Tr::tr("%1 has until %2"))
              .arg(first.topic(), deadlineText(first.facts));
    return {Tr::tr("%1: %Ln jobs in %2", nullptr, finding.count).arg(when, listOf(first.workflows, 2)),
            dotted({first.location(), first.topic() != first.subject ? listOf(subjects) : QString(),
                    subjects.size() > 1 ? QString() : fixText(first)})};
}

Summary wordsFor(const Finding &finding, const Fix &fix)
{
    return {finding.jobs.isEmpty() ? Tr::tr("%1 on %2 passes again").arg(finding.workflow, finding.branch)
                                   : Tr::tr("%1 on %2: %3 pass again", nullptr, int(finding.jobs.size()))
                                         .arg(finding.workflow, finding.branch, listOf(finding.jobs, 2)),
            (fix.tookARetry
                 ? Tr::tr("Passed only on a re-run of %1 on %2, after %n failed runs and %3.", nullptr, finding.count)
                 : Tr::tr("Fixed by %1 on %2, after %n failed runs and %3.", nullptr, finding.count))
                .arg(shortHash(fix.commit), dayOf(finding), durationText(fix.brokenFor))};
}

Summary wordsFor(const Finding &finding, const CoverageDrop &drop)
{
    const QString hash = shortHash(finding.firstBad);
    const QString commit = drop.title.isEmpty() ? hash : Tr::tr("%1 “%2”").arg(hash, shortened(drop.title, 60));
    return {Tr::tr("Coverage on %1 fell from %2 to %3").arg(finding.branch, drop.before.text(), drop.after.text()),
            Tr::tr("With %1 on %2; it is now %3. From %4.")
                .arg(commit, dayOf(finding), drop.latest.text(), coverageSourceText(drop.source))};
}

} // namespace

QString findingKindText(Finding::Kind kind)
{
    // In the order of the enum.
    constexpr std::array words{
        QT_TRANSLATE_NOOP("Runboard", "Broken"),     QT_TRANSLATE_NOOP("Runboard", "Did not run"),
        QT_TRANSLATE_NOOP("Runboard", "Flaky"),      QT_TRANSLATE_NOOP("Runboard", "Slower"),
        QT_TRANSLATE_NOOP("Runboard", "Deprecated"), QT_TRANSLATE_NOOP("Runboard", "Fixed"),
        QT_TRANSLATE_NOOP("Runboard", "Coverage")};
    return Tr::tr(words.at(size_t(kind)));
}

Summary findingText(const Finding &finding)
{
    const Summary words = std::visit([&](const auto &facts) { return wordsFor(finding, facts); }, finding.facts);
    return {printable(words.headline), printable(words.detail)};
}

QString diagnosisText(const Finding &finding)
{
    Breakage brief = std::get<Breakage>(finding.facts);
    brief.verdict.passing = 0;
    return whatFails(finding, brief);
}

} // namespace runboard
