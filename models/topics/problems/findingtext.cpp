#include "models/topics/problems/findingtext.h"

#include "models/analysis/matrix/jobname.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/jobs/verdicttext.h"
#include "models/topics/problems/suspects.h"
#include "models/topics/projects/knowntext.h"
#include <ranges>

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

/// Without its file and suite.
QString testName(const QString &test)
{
    return shortened(test.section(u"::"_s, -1), 90);
}

QString placeText(const Finding &finding)
{
    const QString workflows = listOf(QStringList{finding.workflow} + finding.otherWorkflows, 2);
    return finding.branch.isEmpty() ? workflows : Tr::tr("%1 on %2").arg(workflows, finding.branch);
}

QString jobsText(const Finding &finding)
{
    const QStringList &jobs = finding.shortJobs;
    return jobs.size() == 1 ? jobs.first() : Tr::tr("%n jobs", nullptr, int(jobs.size()));
}

/// "test (a, b)" for the legs of one job, and otherwise their names. Empty for a single job.
QString whichJobs(const Finding &finding)
{
    const QStringList &jobs = finding.shortJobs;
    if (jobs.size() < 2)
        return {};
    const QString base = splitJobName(jobs.first()).base();
    if (!std::ranges::all_of(jobs, [&](const QString &job) { return splitJobName(job).base() == base; }))
        return listOf(jobs, 2);
    return u"%1 (%2)"_s.arg(base, listOf(distinguishingNames(jobs), 3));
}

QString whereItFails(const Finding &finding, const Breakage &breakage)
{
    if (!finding.otherWorkflows.isEmpty())
        return Tr::tr("%1 of %n workflows", nullptr, int(finding.otherWorkflows.size() + 1))
            .arg(Tr::tr("%n jobs", nullptr, breakage.failingJobs));
    return breakage.verdict.hasPattern() ? verdictSubject(breakage.verdict) : jobsText(finding);
}

QString whatFails(const Finding &finding, Breakage breakage)
{
    if (const std::optional<RunSummary> &run = breakage.ofWorkflow) {
        const QString headline = summaryText(*run).headline;
        return Tr::tr("%1: %2").arg(finding.workflow, headline.endsWith(u'.') ? headline.chopped(1) : headline);
    }
    if (finding.tests.size() > 1)
        return Tr::tr("%n tests fail in %1: %2, …", nullptr, int(finding.tests.size()))
            .arg(whereItFails(finding, breakage), testName(finding.tests.first()));
    if (finding.tests.size() == 1)
        return Tr::tr("%1 fails in %2").arg(testName(finding.tests.first()), whereItFails(finding, breakage));
    if (breakage.verdict.spared.isEmpty())
        breakage.verdict.passing = 0;
    if (breakage.verdict.hasPattern())
        return breakage.verdict.everythingFails
            ? Tr::tr("%1: %2").arg(finding.workflow, verdictSentence(breakage.verdict))
            : verdictSentence(breakage.verdict);
    if (breakage.failingJobs == 1)
        return (finding.citedJob->outcome == Outcome::TimedOut ? Tr::tr("%1 times out") : Tr::tr("%1 fails"))
            .arg(jobsText(finding));
    const QString several = Tr::tr("%1 fail").arg(whereItFails(finding, breakage));
    if (!finding.error)
        return Tr::tr("%1: %2").arg(several, whichJobs(finding));
    return finding.otherWorkflows.isEmpty() ? Tr::tr("%1 in %2").arg(several, finding.workflow) : several;
}

Summary wordsFor(const Finding &finding, const Breakage &breakage)
{
    QString headline = whatFails(finding, breakage);
    QStringList detail{sinceText(finding)};
    if (finding.error && finding.tests.isEmpty())
        headline = Tr::tr("%1: %2").arg(headline, shortened(finding.error->headline(), 200));
    else
        detail.append(finding.error ? shortened(finding.error->cause, 160)
                          : breakage.errors.first && !breakage.errors.first->isGuess ? errorSentence(breakage.errors)
                                                                                     : QString());
    detail << placeText(finding) << (finding.error && !breakage.verdict.hasPattern() ? whichJobs(finding) : QString())
           << verdictRemainder(breakage.verdict);
    if (const std::optional<RunSummary> &run = breakage.ofWorkflow)
        detail << summaryText(*run).detail << missingParts(breakage.fetchState, run->jobs > 0);
    return {headline, dotted(detail).simplified()};
}

Summary wordsFor(const Finding &finding, const Outage &outage)
{
    const QString subject =
        finding.jobs.size() == 1 ? jobsText(finding) : Tr::tr("%1 in %2").arg(jobsText(finding), placeText(finding));
    const QString since = dateTimeText(outage.since);
    QString headline = Tr::tr("%1 failed on %n branches from %2, for %3", nullptr, outage.branches)
                           .arg(subject, since, spanText(outage.ended.value_or(outage.since) - outage.since));
    if (!outage.ended)
        headline = (!outage.isProbable
                        ? Tr::tr("%1: it has failed on %n branches since %2, and it is not your change", nullptr,
                                 outage.branches)
                        : Tr::tr("%1: it has failed on %n branches since %2, and it is probably not your change",
                                 nullptr, outage.branches))
                       .arg(subject, since);
    return {headline,
            dotted({outage.error ? shortened(outage.error->headline(), 160)
                                 : Tr::tr("By the names of the jobs, as their causes are not known"),
                    outage.ended ? Tr::tr("it is over") : QString(), whichJobs(finding),
                    finding.jobs.size() == 1 ? placeText(finding) : QString()})};
}

Summary wordsFor(const Finding &finding, const MissedSchedule &schedule)
{
    return {Tr::tr("%1 has not started on schedule for %2").arg(finding.workflow, spanText(schedule.silence)),
            sentences({Tr::tr("It usually runs every %1.").arg(spanText(schedule.usualGap)),
                       schedule.wasDisabledByTheService
                           ? Tr::tr("The service disabled it because the repository was inactive.")
                           : QString()})};
}

Summary wordsFor(const Finding &finding, const FaultyRunner &runner)
{
    return {
        Tr::tr("The runner %1 fails in %2 of its runs, and its peers in %3")
            .arg(runner.name, percentText(1 - *runner.own.rate()), percentText(1 - *runner.peers.rate())),
        dotted({Tr::tr("%Ln failed jobs since %1", nullptr, finding.count).arg(dayText(toLocal(runner.since).date())),
                finding.error ? shortened(finding.error->headline(), 120) : QString(), runner.labels})};
}

Summary wordsFor(const Finding &finding, const Flake &flake)
{
    const bool isOfAnError = finding.error && (!finding.tests.isEmpty() || finding.jobs.size() > 1);
    const QString subject = finding.tests.size() > 1
        ? Tr::tr("%1 and %2 more").arg(testName(finding.tests.first()), numberText(finding.tests.size() - 1))
        : !finding.tests.isEmpty() ? testName(finding.tests.first())
        : isOfAnError              ? Tr::tr("“%1”").arg(shortened(finding.error->headline(), 70))
                                   : jobsText(finding);
    const QString evidence = flake.retries == 0 ? Tr::tr("It fails for a run or two, and then passes")
                                                : Tr::tr("Passed on a re-run %n times", nullptr, flake.retries);
    return {(finding.count == 0 ? Tr::tr("%1 failed, and passed when its runner tried again")
                                : Tr::tr("%1 turned %n runs red", nullptr, finding.count))
                .arg(subject),
            dotted({isOfAnError ? QString() : whichJobs(finding), evidence, Tr::tr("last on %1").arg(dayOf(finding)),
                    finding.error && !(isOfAnError && finding.tests.isEmpty()) ? shortened(finding.error->cause, 120)
                                                                               : QString(),
                    isOfAnError ? Tr::tr("in %1").arg(jobsText(finding)) : QString(), placeText(finding),
                    flake.rerunTime > 0s ? Tr::tr("%1 of re-runs").arg(durationText(flake.rerunTime)) : QString()})};
}

Summary wordsFor(const Finding &finding, const Slowdown &slowdown)
{
    QString text = Tr::tr("%1 went from %2 to %3")
                       .arg(finding.shortJobs.first(), durationText(slowdown.before), durationText(slowdown.after));
    if (!slowdown.step.isEmpty())
        text = Tr::tr("%1, in “%2”").arg(text, shortened(slowdown.step, 50));
    const QString suspects = suspectsText(finding);
    return {text,
            dotted({suspects.isEmpty() ? Tr::tr("Since %1").arg(dayOf(finding))
                                       : Tr::tr("Since %1, with %2").arg(dayOf(finding), suspects),
                    finding.jobs.size() > 1 ? Tr::tr("%n other jobs slowed too", nullptr, int(finding.jobs.size() - 1))
                                            : QString(),
                    placeText(finding)})};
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
    return {Tr::tr("%1: %Ln jobs in %2", nullptr, finding.count).arg(when, listOf(reachOf(topic.items).workflows, 2)),
            dotted({first.location(), first.topic() != first.subject ? listOf(subjects) : QString(),
                    subjects.size() > 1 ? QString() : fixText(first)})};
}

Summary wordsFor(const Finding &finding, const Fix &fix)
{
    const QString how = fix.tookARetry ? Tr::tr("Passed only on a re-run, on %1").arg(dayOf(finding))
        : fix.commit.isEmpty()         ? Tr::tr("Passed on %1, with no change to the code").arg(dayOf(finding))
                                       : Tr::tr("Passing since %1 (%2)").arg(dayOf(finding), shortHash(fix.commit));
    QString headline = Tr::tr("%1 pass again", nullptr, int(std::max<qsizetype>(1, finding.jobs.size())))
                           .arg(finding.jobs.isEmpty() ? finding.workflow : jobsText(finding));
    if (finding.jobs.size() > 1)
        headline = Tr::tr("%1: %2").arg(headline, whichJobs(finding));
    return {headline,
            dotted({Tr::tr("%1, after %n failed runs and %2", nullptr, finding.count).arg(how, spanText(fix.brokenFor)),
                    placeText(finding)})};
}

Summary wordsFor(const Finding &finding, const CoverageDrop &drop)
{
    const QString commit = finding.suspects.empty() ? shortHash(finding.firstBad) : suspectsText(finding);
    return {Tr::tr("Coverage on %1 fell from %2 to %3").arg(finding.branch, drop.before.text(), drop.after.text()),
            Tr::tr("With %1 on %2; it is now %3. From %4.")
                .arg(commit, dayOf(finding), drop.latest.text(), coverageSourceText(drop.source))};
}

} // namespace

QString findingKindText(const Finding &finding)
{
    if (finding.kind() == Finding::Kind::Outage && !finding.confirmed)
        return Tr::tr("Outage?");
    return findingKindText(finding.kind(), finding.confirmed ? 0 : finding.count);
}

QString findingKindText(Finding::Kind kind, int unconfirmedFailures)
{
    if (kind == Finding::Kind::Broken && unconfirmedFailures > 0)
        return unconfirmedFailures > 1 ? Tr::tr("Failed twice") : Tr::tr("Failed once");
    // In the order of the enum.
    constexpr std::array words{QT_TRANSLATE_NOOP("Runboard", "Broken"),      QT_TRANSLATE_NOOP("Runboard", "Outage"),
                               QT_TRANSLATE_NOOP("Runboard", "Did not run"), QT_TRANSLATE_NOOP("Runboard", "Runner"),
                               QT_TRANSLATE_NOOP("Runboard", "Flaky"),       QT_TRANSLATE_NOOP("Runboard", "Slower"),
                               QT_TRANSLATE_NOOP("Runboard", "Deprecated"),  QT_TRANSLATE_NOOP("Runboard", "Fixed"),
                               QT_TRANSLATE_NOOP("Runboard", "Coverage")};
    return Tr::tr(words.at(size_t(kind)));
}

Summary findingText(const Finding &finding)
{
    const Summary words = std::visit([&](const auto &facts) { return wordsFor(finding, facts); }, finding.facts);
    return {printable(words.headline), dotted({knownText(finding.known), printable(words.detail)})};
}

QString diagnosisText(const Finding &finding)
{
    return whatFails(finding, std::get<Breakage>(finding.facts));
}

QString sinceText(const Finding &finding)
{
    const auto &breakage = std::get<Breakage>(finding.facts);
    if (!finding.confirmed) {
        const QString when = finding.count > 1 ? Tr::tr("Twice since %1").arg(dayOf(finding))
                                               : Tr::tr("On %1").arg(dateTimeText(finding.when));
        if (breakage.isOfAnOutage)
            return (finding.error ? Tr::tr("%1; part of an outage") : Tr::tr("%1; probably part of an outage"))
                .arg(when);
        if (!breakage.faultyRunner.isEmpty())
            return Tr::tr("%1; on the faulty runner %2").arg(when, breakage.faultyRunner);
        if (breakage.isKnownFlake)
            return (finding.error ? Tr::tr("%1; a known flake") : Tr::tr("%1; probably a flake")).arg(when);
        return breakage.isIntermittent ? Tr::tr("%1; it often fails and then passes").arg(when) : when;
    }
    QString since = Tr::tr("Since %1 (%n runs)", nullptr, finding.count).arg(dayOf(finding));
    if (breakage.redSince)
        since = Tr::tr("Red since %1 at the latest, and in this way since %2")
                    .arg(dayText(toLocal(*breakage.redSince).date()), dayOf(finding));
    if (finding.lastGood.isEmpty())
        return Tr::tr("%1 at the latest; no pass is stored").arg(since);
    if (breakage.mayBeOlder)
        return Tr::tr("%1 or earlier; last good %2").arg(since, shortHash(finding.lastGood));
    if (finding.lastGood == finding.firstBad)
        return Tr::tr("%1, though the same commit passed before").arg(since);
    if (finding.suspects.empty())
        return Tr::tr("%1; last good %2").arg(since, shortHash(finding.lastGood));
    if (const Suspect *likely = finding.likelySuspect())
        return Tr::tr("%1, likely with %2, which %3").arg(since, suspectText(*likely), reasonText(*likely));
    return (breakage.hasUnreadLogs ? Tr::tr("%1, probably with %2") : Tr::tr("%1, with %2"))
        .arg(since, suspectsText(finding));
}

QList<Anchor> findingLinks(const Finding &finding, const Project &project, const QString &runAddress)
{
    constexpr size_t mostSuspectsLinked = 3;
    QList<Anchor> links{{finding.citedJob ? printable(finding.citedJob->run.label()) : Tr::tr("the run"),
                         ownAddress(project, runAddress)}};
    if (finding.likelySuspect() || finding.suspects.size() <= mostSuspectsLinked) {
        for (const Suspect &suspect :
             finding.suspects | std::views::take(finding.likelySuspect() ? 1 : mostSuspectsLinked)) {
            if (suspect.pullRequest)
                links.append(pullAnchor(project, *suspect.pullRequest));
            links.append(commitAnchor(project, suspect.commit));
        }
    }
    if (const auto *fix = std::get_if<Fix>(&finding.facts); fix && !fix->commit.isEmpty())
        links.append(commitAnchor(project, fix->commit));
    if (finding.known)
        links.append({Tr::tr("its issue"), ownAddress(project, finding.known->issue.issue)});
    links.removeIf([](const Anchor &link) { return link.url.isEmpty(); });
    return links;
}

Summary shortFindingText(const Finding &finding)
{
    Summary words = findingText(finding);
    const bool isBreakage = finding.kind() == Finding::Kind::Broken;
    if (isBreakage)
        words.detail = dotted({knownText(finding.known), sinceText(finding), placeText(finding)});
    if (const auto *topic = std::get_if<DeprecatedTopic>(&finding.facts)) {
        const Deprecation &first = topic->items.front();
        const QString date =
            (topic->isOverdue ? Tr::tr("past its date, %1") : Tr::tr("until %1")).arg(deadlineText(first.facts));
        return {first.topic(),
                dotted({Tr::tr("%Ln jobs", nullptr, finding.count), first.facts.deadline ? date : QString()})};
    }
    if (!finding.tests.isEmpty() && (isBreakage || finding.kind() == Finding::Kind::Flaky)) {
        if (!isBreakage)
            words.detail = dotted({Tr::tr("%Ln red runs", nullptr, finding.count), words.detail});
        words.headline = testName(finding.tests.first());
        if (finding.tests.size() > 1)
            words.headline = Tr::tr("%1 and %2 more").arg(words.headline, numberText(finding.tests.size() - 1));
    } else if (isBreakage && finding.error && finding.error->namesACause()) {
        words.headline = shortened(finding.error->headline(), 200);
    }
    return words;
}

} // namespace runboard
