#include "models/analysis/judge/checks.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"
#include <set>

namespace runboard {

namespace {

/// The run has an outcome of its own that none of its jobs accounts for.
bool saysMoreThanItsJobs(const ExplainedRun &run, const std::vector<const Execution *> &jobs)
{
    const auto has = [&](auto matches) { return std::ranges::any_of(jobs, matches, &Execution::outcome); };
    if (jobs.empty() || isFailure(run.outcome))
        return !has(isFailure);
    const auto isOpen = [](Outcome outcome) {
        return outcome != Outcome::Passed && outcome != Outcome::Skipped && outcome != Outcome::Allowed;
    };
    return isOpen(run.outcome) && !has(isOpen);
}

/// The latest result of each job, given the runs of one workflow, event and branch on one commit, newest first. A run
/// that skips a job, as one started by editing a title may, leaves the earlier result. One that lacks it leaves a
/// failure.
std::vector<JobRef> resultsOnCommit(const std::vector<const ExplainedRun *> &runs)
{
    std::vector<JobRef> results;
    std::vector<JobRef> skipped;
    QSet<QString> replaced;
    const ExplainedRun *latest = nullptr;
    qsizetype latestRan = 0;
    const auto hasRun = [](const Execution *job) { return job->outcome != Outcome::Skipped; };
    for (const ExplainedRun *run : runs) {
        const std::vector<const Execution *> jobs = run->latestJobs();
        const bool isIdle = run->outcome == Outcome::Skipped
            || (run->outcome == Outcome::Passed && !jobs.empty() && std::ranges::none_of(jobs, hasRun));
        if (!latest && isIdle && run != runs.back())
            continue;
        if (!latest) {
            latest = run;
            for (const Execution *job : jobs)
                (hasRun(job) ? results : skipped).push_back({run, job});
            latestRan = std::ranges::count_if(jobs, hasRun);
            // A job may pass and publish a report that is red.
            if (run->outcome == Outcome::Passed) {
                for (const Execution &report : run->reports) {
                    if (report.job.attempt == run->shownAttempt
                        && (isFailure(report.outcome) || isUnderway(report.outcome)))
                        results.push_back({run, &report});
                }
            }
            if (saysMoreThanItsJobs(*run, jobs))
                results.push_back({run});
        } else {
            // It may yet run, or would have run, what the later one skipped.
            const bool hasRunNothing =
                jobs.empty() && run->outcome != Outcome::Passed && run->outcome != Outcome::Skipped;
            if (run->run.live || (hasRunNothing && !skipped.empty() && replaced.size() == latestRan))
                results.push_back({run});
            const bool listsItsJobs = isDecided(latest->outcome) && !latest->executions.empty();
            std::set<const Execution *> filled;
            for (const Execution *job : jobs) {
                if (!hasRun(job) || replaced.contains(job->key()))
                    continue;
                const auto place = std::ranges::find_if(skipped, [&](JobRef each) {
                    return each.job->key() == job->key() || standsFor(each.job->job.name, job->job.name);
                });
                if (place != skipped.end())
                    filled.insert(place->job);
                if (place != skipped.end() || (listsItsJobs && isFailure(job->outcome)))
                    results.push_back({run, job});
            }
            std::erase_if(skipped, [&](JobRef place) { return filled.contains(place.job); });
        }
        for (const Execution *job : jobs) {
            if (hasRun(job))
                replaced.insert(job->key());
        }
    }
    results.insert(results.end(), skipped.begin(), skipped.end());
    return results;
}

PullCheck checkOfJob(JobRef ref, const QStringList &required, BlameJudge &judge)
{
    const Run &run = ref.run->run;
    const QString name = ref.job ? ref.job->job.name : run.workflow;
    Outcome outcome = ref.job ? ref.job->outcome : ref.run->outcome;
    // The run may pass, but the check is red.
    if (outcome == Outcome::Allowed && required.contains(name))
        outcome = Outcome::Failed;
    const JobError *error = ref.job && isFailure(outcome) ? ref.job->error() : nullptr;
    const QString description = !error                        ? QString()
        : error->annotation.fromLog || !error->test.isEmpty() ? error->headline()
                                                              : firstLine(error->annotation.message);
    return {.check = {Check::Kind::Job, name, {{}, outcome}, run.workflow, description, run.url, run.id},
            .attribution = isFailure(outcome) ? std::optional(judge.of(ref)) : std::nullopt,
            .link = ref.link(),
            .listedAs = ref.job ? ref.job->listedAs : JobId(),
            .shortName = ref.job ? ref.job->shortName : QString()};
}

} // namespace

std::vector<PullCheck> checksOf(std::span<const ExplainedRunPtr> runs, std::span<const Check> reported,
                                const QStringList &required, BlameJudge &judge, bool isShared)
{
    std::vector<std::vector<const ExplainedRun *>> series;
    std::map<QStringList, size_t> places;
    std::set<RunId> stored;
    for (const ExplainedRunPtr &run : runs) {
        stored.insert(run->run.id);
        const size_t place =
            places
                .try_emplace({run->run.workflowId, run->run.event, run->run.branchLabel(),
                              isShared && run->run.trigger == Trigger::PullRequest ? run->run.id.value : QString()},
                             places.size())
                .first->second;
        series.resize(places.size());
        series[place].push_back(run.get());
    }

    std::vector<PullCheck> checks;
    for (const auto &own : series) {
        for (const JobRef result : resultsOnCommit(own))
            checks.push_back(checkOfJob(result, required, judge));
    }
    for (const Check &check : reported) {
        if (!stored.contains(check.run))
            checks.push_back({check, isFailure(check.status.outcome) ? std::optional(judge.of(check)) : std::nullopt});
    }
    for (PullCheck &each : checks)
        each.isRequired = required.contains(each.check.name);
    std::ranges::stable_sort(checks, {}, [](const PullCheck &each) {
        return std::tuple(!each.blame(), each.blame(), each.outcome(), !each.isRequired);
    });
    return checks;
}

} // namespace runboard
