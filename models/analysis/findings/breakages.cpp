#include "models/analysis/findings/breakages.h"

#include "models/analysis/findings/latestresults.h"
#include "models/analysis/matrix/verdict.h"
#include "models/analysis/runs/runsummary.h"

#include <unordered_map>

namespace runboard {
namespace {

bool hasUnreadRunsBefore(const BranchHistory &branchHistory, const Streak &streak)
{
    return streak.lastGood && std::ranges::any_of(branchHistory.runs, [&](const ExplainedRunPtr &run) {
               return !run->hasAllJobs() && run->run.created > streak.lastGood->run.created
                   && run->run.created < streak.firstBad->run.created;
           });
}

Finding streakFinding(const BranchHistory &branchHistory, decltype(Finding::facts) facts, const Streak &streak)
{
    Finding finding = branchHistory.finding(std::move(facts), streak.firstBad->run.id.value);
    finding.firstBad = streak.firstBad->run.commit;
    finding.lastGood = streak.lastGood ? streak.lastGood->run.commit : QString();
    finding.count = streak.failures;
    finding.when = streak.firstBad->run.created;
    finding.evidence = streak.latest.link();
    return finding;
}

/// On all that is broken, so that its counts are true, as far as it concerns `own`.
Verdict verdictFor(const LatestResults &latest, const JobLayout &layout, const QStringList &own)
{
    std::vector<JobResult> results;
    for (const auto &[name, outcome] : latest.outcomes())
        results.push_back({name, outcome});
    return verdictOn(results, layout).concerning(own);
}

Finding brokenJobsFinding(const BranchHistory &branchHistory, const LatestResults &latest,
                          std::vector<const Streak *> streaks)
{
    // Of several last good runs, the latest narrows the search the most.
    Streak streak = **std::ranges::max_element(
        streaks, {}, [](const Streak *each) { return each->lastGood ? each->lastGood->run.created : Time(); });
    std::ranges::stable_partition(streaks, [](const Streak *each) { return each->latest.job->error() != nullptr; });
    std::vector<JobMention> jobs;
    std::vector<const Execution *> failures;
    for (const Streak *each : streaks) {
        streak.failures = std::max(streak.failures, each->failures);
        jobs.push_back(each->latest.mention());
        failures.push_back(each->latest.job);
    }

    Finding finding = streakFinding(branchHistory,
                                    Breakage{.errors = SharedErrors::of(failures),
                                             .mayBeOlder = hasUnreadRunsBefore(branchHistory, streak),
                                             .jobsInRun = int(streaks.front()->latest.run->latestJobs().size())},
                                    streak);
    finding.cite(jobs);
    std::get<Breakage>(finding.facts).verdict = verdictFor(latest, *streaks.front()->latest.run->layout, finding.jobs);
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

} // namespace

std::vector<Finding> brokenFindings(const BranchHistory &branchHistory, const LatestResults &latest)
{
    if (!branchHistory.workflow.active)
        return {};
    std::vector<Finding> findings;
    if (latest.brokenWorkflow()) {
        const Streak &streak = *latest.brokenWorkflow();
        const ExplainedRun &run = *streak.latest.run;
        findings.push_back(streakFinding(branchHistory,
                                         Breakage{.mayBeOlder = hasUnreadRunsBefore(branchHistory, streak),
                                                  .ofWorkflow = summarize(run, run.run.attempt),
                                                  .fetchState = run.run.fetchState},
                                         streak));
    }

    std::map<std::pair<Time, RunId>, std::vector<const Streak *>> byFirstBad;
    for (const Streak *streak : latest.brokenJobs())
        byFirstBad[{streak->firstBad->run.created, streak->firstBad->run.id}].push_back(streak);
    for (const auto &[firstBad, streaks] : byFirstBad)
        findings.push_back(brokenJobsFinding(branchHistory, latest, streaks));

    return findings;
}

std::vector<Finding> fixFindings(const BranchHistory &branchHistory, const LatestResults &latest)
{
    std::map<std::pair<Time, RunId>, std::vector<const Streak *>, std::greater<>> byFix;
    for (const Streak *streak : latest.fixes())
        byFix[{streak->fix.run->run.created, streak->fix.run->run.id}].push_back(streak);

    std::vector<Finding> findings;
    for (const auto &[fix, streaks] : byFix) {
        const Streak &longest =
            **std::ranges::min_element(streaks, {}, [](const Streak *each) { return each->firstBad->run.created; });
        const ExplainedRun &fixed = *longest.fix.run;
        const Fix facts{fixed.run.commit, std::max(0s, fixed.run.updated - longest.firstBad->run.created),
                        longest.fix.job && longest.fix.job->passedOnRetry};
        Finding &finding = findings.emplace_back(streakFinding(branchHistory, facts, longest));
        finding.key += u'/' + fixed.run.id.value;
        finding.evidence = Link{fixed.run.id};
        finding.when = fixed.run.created;
        for (const Streak *each : streaks) {
            if (each->latest.job)
                finding.jobs.append(each->latest.job->job.name);
        }
    }
    return findings;
}

} // namespace runboard
