#include "models/analysis/findings/breakages.h"

#include "models/analysis/findings/latestresults.h"
#include "models/analysis/findings/slowdowns.h"

#include "models/analysis/runsummary.h"
#include "models/analysis/verdict.h"
#include "models/domain/text.h"

#include <unordered_map>

namespace runboard {
namespace {

constexpr Days olderFixesShownFor(7);

Finding streakFinding(const Track &track, Finding::Kind kind, const Streak &streak)
{
    Finding finding = track.finding(kind, streak.firstBad->run.id.value);
    finding.firstBad = streak.firstBad->run.commit;
    finding.lastGood = streak.lastGood ? streak.lastGood->run.commit : QString();
    finding.count = streak.failures;
    finding.when = streak.firstBad->run.created;
    finding.evidence = streak.latest.link();
    return finding;
}

QString sinceSentence(const Track &track, const Streak &streak)
{
    const Run &first = streak.firstBad->run;
    if (!streak.lastGood)
        return Tr::tr("No pass in the stored history; failing since %1 at the latest.").arg(first.shortCommit());
    const Run &good = streak.lastGood->run;
    const bool hasGap = std::ranges::any_of(track.runs, [&](const RunPtr &run) {
        return !run->hasAllJobs() && run->run.created > good.created && run->run.created < first.created;
    });
    if (hasGap)
        return Tr::tr("Since %1 or earlier; last good %2.").arg(first.shortCommit(), good.shortCommit());
    if (good.commit == first.commit)
        return Tr::tr("Since %1, though the same commit %2 passed before.")
            .arg(dateTimeText(first.created), first.shortCommit());
    return Tr::tr("Since %1 (%3, %n run(s)); last good %2.", nullptr, streak.failures)
        .arg(first.shortCommit(), good.shortCommit(), dayText(toLocal(first.created).date()));
}

/// On all that is broken, so that its counts are true, as far as it concerns `own`.
Verdict verdictFor(const LatestResults &latest, const JobLayout &layout, const QStringList &own)
{
    std::vector<JobResult> results;
    for (const auto &[name, outcome] : latest.outcomes())
        results.push_back({name, outcome});
    return verdictOn(results, layout).concerning(own);
}

Finding brokenJobsFinding(const Track &track, const LatestResults &latest, std::vector<const Streak *> streaks)
{
    // Of several last good runs, the latest narrows the search the most.
    Streak streak = **std::ranges::max_element(
        streaks, {}, [](const Streak *each) { return each->lastGood ? each->lastGood->run.created : Time(); });
    std::ranges::stable_partition(streaks, [](const Streak *each) { return each->latest.job->error() != nullptr; });
    std::vector<JobRef> jobs;
    std::vector<const Execution *> failures;
    for (const Streak *each : streaks) {
        streak.failures = std::max(streak.failures, each->failures);
        jobs.push_back(each->latest);
        failures.push_back(each->latest.job);
    }

    Finding finding = streakFinding(track, Finding::Kind::Broken, streak);
    cite(finding, jobs);
    const Verdict verdict = verdictFor(latest, *jobs.front().run->layout, finding.jobs);
    QString what = verdict.sentence();
    if (what.isEmpty()) {
        what = jobs.size() > 1
            ? Tr::tr("%n job(s) fail, with no pattern: %1", nullptr, int(jobs.size())).arg(listOf(finding.jobs, 2))
            : (failures.front()->outcome == Outcome::TimedOut ? Tr::tr("%1 times out") : Tr::tr("%1 fails"))
                  .arg(failures.front()->label());
    }
    std::ranges::transform(verdict.patterns, std::back_inserter(finding.causes), &Verdict::Pattern::values);
    Verdict brief = verdict;
    brief.passing = 0;
    finding.diagnosis = verdict.sentence().isEmpty() ? what : brief.sentence();
    finding.text = Tr::tr("%1 on %2: %3").arg(track.workflow.name, track.branch, what);
    finding.detail =
        QStringList{sinceSentence(track, streak), verdict.remainder(), errorSentence(failures)}.join(u' ').simplified();
    // Stored mutes are hashes of these names, those of the gates included.
    QStringList names = finding.jobs;
    for (const Execution *job : streak.firstBad->latestJobs()) {
        if (job->outcome == Outcome::Gated)
            names.append(job->job.name);
    }
    names.sort();
    finding.state = names.join(u'\n');
    return finding;
}

std::vector<Finding> allFixes(const Track &track, const LatestResults &latest)
{
    std::map<std::pair<Time, RunId>, std::vector<const Streak *>, std::greater<>> byFix;
    for (const Streak *streak : latest.fixes())
        byFix[{streak->fix.run->run.created, streak->fix.run->run.id}].push_back(streak);

    std::vector<Finding> findings;
    for (const auto &[fix, streaks] : byFix) {
        const Streak &longest =
            **std::ranges::min_element(streaks, {}, [](const Streak *each) { return each->firstBad->run.created; });
        const ExplainedRun &fixed = *longest.fix.run;
        Finding &finding = findings.emplace_back(streakFinding(track, Finding::Kind::Fixed, longest));
        finding.key += u'/' + fixed.run.id.value;
        finding.evidence = Link{fixed.run.id};
        finding.when = fixed.run.created;
        for (const Streak *each : streaks) {
            if (each->latest.job)
                finding.jobs.append(each->latest.job->job.name);
        }
        finding.text = finding.jobs.isEmpty()
            ? Tr::tr("%1 on %2 passes again").arg(track.workflow.name, track.branch)
            : Tr::tr("%1 on %2: %3 {passes|pass} again", nullptr, int(finding.jobs.size()))
                  .arg(track.workflow.name, track.branch, listOf(finding.jobs, 2));
        const bool tookARetry = longest.fix.job && longest.fix.job->passedOnRetry;
        finding.detail =
            (tookARetry ? Tr::tr("Passed only on a re-run of %1 on %2, after %n failed run(s) and %3.", nullptr,
                                 longest.failures)
                        : Tr::tr("Fixed by %1 on %2, after %n failed run(s) and %3.", nullptr, longest.failures))
                .arg(fixed.run.shortCommit(), dayText(toLocal(fixed.run.created).date()),
                     durationText(std::max(0s, fixed.run.updated - longest.firstBad->run.created)));
    }
    return findings;
}

} // namespace

std::vector<Finding> brokenFindings(const Track &track, const LatestResults &latest)
{
    if (!track.workflow.active)
        return {};
    std::vector<Finding> findings;
    if (latest.brokenWorkflow()) {
        const Streak &streak = *latest.brokenWorkflow();
        Finding &finding = findings.emplace_back(streakFinding(track, Finding::Kind::Broken, streak));
        const QString &headline = streak.latest.run->summary.headline;
        finding.diagnosis = headline.endsWith(u'.') ? headline.chopped(1) : headline;
        finding.text = Tr::tr("%1 on %2: %3").arg(track.workflow.name, track.branch, finding.diagnosis);
        finding.detail = QStringList{sinceSentence(track, streak), streak.latest.run->summary.detail,
                                     missingParts(*streak.latest.run)}
                             .join(u' ')
                             .simplified();
    }

    std::map<std::pair<Time, RunId>, std::vector<const Streak *>> byFirstBad;
    for (const Streak *streak : latest.brokenJobs())
        byFirstBad[{streak->firstBad->run.created, streak->firstBad->run.id}].push_back(streak);
    for (const auto &[firstBad, streaks] : byFirstBad)
        findings.push_back(brokenJobsFinding(track, latest, streaks));

    return findings;
}

std::vector<Finding> recentFixes(std::vector<Finding> fixes, std::optional<Time> since, Time now)
{
    std::erase_if(fixes, [&](const Finding &fix) { return fix.when < since; });
    const auto isOld = [now](const Finding &fix) { return fix.when <= now - olderFixesShownFor; };
    if (!fixes.empty())
        fixes.erase(std::find_if(fixes.begin() + 1, fixes.end(), isOld), fixes.end());
    return fixes;
}

std::vector<Finding> brokenFindings(const Track &track)
{
    return brokenFindings(track, LatestResults(track));
}

std::vector<Finding> findingsOfTrack(const Track &track, const LatestResults &latest)
{
    std::vector<Finding> findings = brokenFindings(track, latest);
    std::ranges::move(allFixes(track, latest), std::back_inserter(findings));

    std::ranges::move(slowerFindings(track), std::back_inserter(findings));
    return findings;
}

} // namespace runboard
