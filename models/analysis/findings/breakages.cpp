#include "models/analysis/findings/breakages.h"

#include "models/analysis/culprits.h"
#include "models/analysis/findings/slowdowns.h"
#include "models/analysis/jobname.h"
#include "models/analysis/runsummary.h"
#include "models/analysis/verdict.h"
#include "models/domain/text.h"

#include <unordered_map>

namespace runboard {
namespace {

constexpr Days olderFixesShownFor(7);

/// Decided results in a row that were no pass.
struct Streak
{
    const ExplainedRun *lastGood = nullptr;
    const ExplainedRun *firstBad = nullptr;
    JobRef latest;
    int failures = 0;
    /// The pass that ended it.
    JobRef fix;
};

/// The story of one job, or of the workflow itself.
struct Record
{
    const ExplainedRun *lastPass = nullptr;
    /// The latest streak, which may be over.
    std::optional<Streak> streak;

    bool isBroken() const { return streak && !streak->fix.run; }

    void add(JobRef result, bool passed)
    {
        if (passed) {
            if (isBroken())
                streak->fix = result;
            lastPass = result.run;
            return;
        }
        if (!isBroken())
            streak = Streak{lastPass, result.run};
        streak->latest = result;
        ++streak->failures;
    }
};

struct Ledger
{
    std::unordered_map<QString, Record> jobs;
    /// For runs that fail with no failed job.
    Record workflow;
    /// The jobs of the latest decided run that has any: one that is not among them is gone.
    std::vector<const Execution *> listed;
};

/// Of each job, its last result. A re-run that is under way or was cancelled has not replaced the one before.
std::vector<const Execution *> resultsOf(const ExplainedRun &run)
{
    const auto isResult = [](const Execution &job) {
        return isDecided(job.outcome) || job.outcome == Outcome::Allowed;
    };
    std::vector<const Execution *> results;
    QHash<QString, size_t> places;
    // Stored jobs say nothing about a pass that came after them.
    if (!run.hasAllJobs() && run.outcome == Outcome::Passed)
        return results;
    if (run.executions.empty() || run.executions.back().job.attempt == 1)
        return run.jobsOf(1);
    for (const Execution &job : run.executions) {
        const auto place = places.constFind(job.key());
        if (place == places.cend()) {
            places.insert(job.key(), results.size());
            results.push_back(&job);
        } else if (isResult(job)) {
            results[*place] = &job;
        }
    }
    return results;
}

/// A matrix or a called workflow that is skipped appears once, in the place of all its jobs.
bool standsFor(const Execution &skipped, const Execution &job)
{
    const QString &name = skipped.job.name;
    const QStringList beginnings =
        isUnexpanded(name) ? QStringList{name.section(u"${{"_s, 0, 0)} : QStringList{name + u" ("_s, name + u" / "_s};
    return skipped.outcome == Outcome::Skipped
        && std::ranges::any_of(beginnings, [&](const QString &each) { return job.job.name.startsWith(each); });
}

void relist(std::vector<const Execution *> &listed, const std::vector<const Execution *> &jobs)
{
    std::vector<const Execution *> skipped = jobs;
    std::erase_if(skipped, [](const Execution *job) { return job->outcome != Outcome::Skipped; });
    std::erase_if(listed, [&](const Execution *earlier) {
        return std::ranges::none_of(skipped, [&](const Execution *job) { return standsFor(*job, *earlier); })
            || std::ranges::count(jobs, earlier->key(), &Execution::key) > 0;
    });
    listed.insert(listed.end(), jobs.begin(), jobs.end());
}

Ledger ledgerOf(const Track &track)
{
    Ledger ledger;
    const ExplainedRun *unreadPass = nullptr;
    for (const RunPtr &run : track.runs) {
        const std::vector<const Execution *> jobs = resultsOf(*run);
        bool anyFailed = false;
        for (const Execution *job : jobs) {
            const size_t known = ledger.jobs.size();
            Record &record = entryFor(ledger.jobs, *job);
            if (ledger.jobs.size() > known)
                record.lastPass = unreadPass;
            // A failure that is allowed now breaks nothing any more.
            if (job->outcome == Outcome::Allowed && record.isBroken())
                record.streak.reset();
            if (isDecided(job->outcome))
                record.add({run.get(), job}, job->outcome == Outcome::Passed);
            anyFailed = anyFailed || isFailure(job->outcome);
        }
        const bool failedBeforeARerun = anyFailed && run->run.attempt > 1;
        if (!isDecided(run->outcome) && !failedBeforeARerun)
            continue;
        if (!jobs.empty())
            relist(ledger.listed, jobs);
        if (!anyFailed)
            ledger.workflow.add({run.get()}, run->outcome == Outcome::Passed);
        else if (ledger.workflow.isBroken())
            ledger.workflow.streak.reset();
        // Its jobs are not fetched yet, but they cannot have failed.
        if (run->outcome == Outcome::Passed && !run->hasAllJobs()) {
            unreadPass = run.get();
            for (auto &[key, record] : ledger.jobs)
                record.add({unreadPass}, true);
        }
    }
    return ledger;
}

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

bool isGate(const Streak *streak)
{
    return failedAsGate(*streak->latest.run, *streak->latest.job);
}

/// On all that is broken, so that its counts are true, as far as it concerns `own`.
Verdict verdictFor(const Ledger &ledger, const JobLayout &layout, const QStringList &own)
{
    std::vector<JobResult> results;
    for (const Execution *job : ledger.listed) {
        const Record &record = ledger.jobs.at(job->key());
        if (record.isBroken())
            results.push_back({job->job.name, isGate(&*record.streak) ? Outcome::Skipped : Outcome::Failed});
        else
            results.push_back({job->job.name, record.lastPass ? Outcome::Passed : job->outcome});
    }
    return verdictOn(results, layout).concerning(own);
}

Finding brokenJobsFinding(const Track &track, const Ledger &ledger, std::vector<const Streak *> streaks)
{
    // Of several last good runs, the latest narrows the search the most.
    Streak streak = **std::ranges::max_element(
        streaks, {}, [](const Streak *each) { return each->lastGood ? each->lastGood->run.created : Time(); });
    std::ranges::stable_partition(streaks, [](const Streak *each) { return each->latest.job->error() != nullptr; });
    // Gates are broken too, but the news is in the jobs that they wait for.
    const auto causes =
        std::max<qsizetype>(1, std::ranges::stable_partition(streaks, std::not_fn(isGate)).begin() - streaks.begin());
    std::vector<JobRef> jobs;
    std::vector<const Execution *> failures;
    for (const Streak *each : streaks) {
        streak.failures = std::max(streak.failures, each->failures);
        jobs.push_back(each->latest);
        if (std::ssize(failures) < causes)
            failures.push_back(each->latest.job);
    }

    Finding finding = streakFinding(track, Finding::Kind::Broken, streak);
    cite(finding, jobs);
    const Verdict verdict = verdictFor(ledger, *jobs.front().run->layout, finding.jobs.first(causes));
    QString what = verdict.sentence();
    if (what.isEmpty()) {
        what = causes > 1
            ? Tr::tr("%n job(s) fail, with no pattern: %1", nullptr, int(causes))
                  .arg(listOf(finding.jobs.first(causes), 2))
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
    QStringList names = finding.jobs;
    names.sort();
    finding.state = names.join(u'\n');
    return finding;
}

std::vector<Finding> allFixes(const Track &track)
{
    const Ledger ledger = ledgerOf(track);
    std::map<std::pair<Time, RunId>, std::vector<const Streak *>, std::greater<>> byFix;
    const auto note = [&](const Record &record) {
        if (record.streak && !record.isBroken())
            byFix[{record.streak->fix.run->run.created, record.streak->fix.run->run.id}].push_back(&*record.streak);
    };
    const std::map<QString, Record> byName(ledger.jobs.begin(), ledger.jobs.end());
    for (const auto &[key, record] : byName)
        note(record);
    if (std::ranges::none_of(ledger.jobs, [](const auto &job) { return job.second.isBroken(); }))
        note(ledger.workflow);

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

std::vector<Finding> brokenFindings(const Track &track)
{
    if (!track.workflow.active)
        return {};
    const Ledger ledger = ledgerOf(track);
    std::vector<Finding> findings;
    if (ledger.workflow.isBroken()) {
        const Streak &streak = *ledger.workflow.streak;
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
    for (const Execution *job : ledger.listed) {
        if (const Record &record = ledger.jobs.at(job->key()); record.isBroken())
            byFirstBad[{record.streak->firstBad->run.created, record.streak->firstBad->run.id}].push_back(
                &*record.streak);
    }
    for (const auto &[firstBad, streaks] : byFirstBad)
        findings.push_back(brokenJobsFinding(track, ledger, streaks));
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

std::vector<Finding> fixedFindings(const Track &track, std::optional<Time> since, Time now)
{
    return recentFixes(allFixes(track), since, now);
}

std::vector<Finding> findingsOfTrack(const Track &track)
{
    if (const auto &known = track.judgement;
        known && known->workflow == track.workflow && known->branch == track.branch && known->runs == track.runs)
        return known->findings;
    std::vector<Finding> findings = brokenFindings(track);
    std::ranges::move(allFixes(track), std::back_inserter(findings));
    std::ranges::move(slowerFindings(track), std::back_inserter(findings));
    return findings;
}

} // namespace runboard
