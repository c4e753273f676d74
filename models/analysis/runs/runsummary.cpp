#include "models/analysis/runs/runsummary.h"

#include <set>

namespace runboard {

namespace {

using Jobs = std::vector<const Execution *>;

Jobs jobsThat(const Jobs &jobs, Outcome outcome)
{
    Jobs matching;
    std::ranges::copy_if(jobs, std::back_inserter(matching),
                         [&](const Execution *job) { return job->outcome == outcome; });
    return matching;
}

QStringList labelsOf(const Jobs &jobs)
{
    QStringList labels;
    std::ranges::transform(jobs, std::back_inserter(labels), &Execution::shortLabel);
    return labels;
}

/// In a run that passed, what was skipped was meant to be.
bool isMissed(const Execution &job, Outcome ofRun)
{
    return job.outcome == Outcome::Cancelled || job.outcome == Outcome::Waiting
        || (job.outcome == Outcome::Skipped && ofRun != Outcome::Passed && ofRun != Outcome::Skipped);
}

void addFailures(RunSummary &summary, const ExplainedRun &run, const Jobs &jobs)
{
    Jobs failed = jobsThat(jobs, Outcome::Failed);
    std::ranges::copy(jobsThat(jobs, Outcome::Unstable), std::back_inserter(failed));
    const Jobs timedOut = jobsThat(jobs, Outcome::TimedOut);
    summary.failed = labelsOf(failed);
    summary.timedOut = labelsOf(timedOut);
    if (!summary.hasFailure())
        return;
    if (!timedOut.empty())
        summary.timeLimit = timedOut.front()->runnerTime;
    summary.errors = SharedErrors::of(failed);
    std::vector<JobResult> results;
    results.reserve(jobs.size());
    for (const Execution *job : jobs)
        results.push_back({job->job.name, job->outcome});
    summary.verdict = verdictOn(results, *run.layout);
}

} // namespace

SharedErrors SharedErrors::of(const Jobs &failed)
{
    std::vector<const JobError *> errors;
    std::ranges::transform(failed, std::back_inserter(errors), &Execution::error);
    return of(errors);
}

SharedErrors SharedErrors::of(const std::vector<const JobError *> &ofJobs)
{
    SharedErrors errors{.failed = int(ofJobs.size())};
    std::set<QString> keys;
    for (const JobError *error : ofJobs) {
        if (error) {
            keys.insert(error->key);
            if (errors.explained++ == 0)
                errors.first = *error;
        }
    }
    errors.distinct = int(keys.size());
    return errors;
}

RunSummary summarize(const ExplainedRun &run, int attempt)
{
    RunSummary summary{.outcome = attemptOutcome(run, attempt),
                       .isLatestAttempt = attempt >= run.run.attempt,
                       .isOfPullRequest = run.run.trigger == Trigger::PullRequest,
                       .hasAllJobs = run.hasAllJobs()};
    if (summary.outcome == Outcome::Unknown && !run.run.live)
        summary.unknownWord = run.run.status.raw;
    if (summary.isLatestAttempt && !summary.hasAllJobs && !run.run.live)
        return summary;

    const Jobs jobs = run.jobsOf(attempt);
    summary.jobs = int(jobs.size());
    for (const Execution *job : jobs) {
        ++summary.counts[job->outcome];
        summary.done += int(job->job.isOver());
        if (job->passedOnRetry)
            summary.retried.append(job->shortLabel());
        if (isMissed(*job, summary.outcome) && summary.missed++ == 0)
            summary.firstMissed = JobRef{&run, job}.mention();
    }
    summary.allowed = labelsOf(jobsThat(jobs, Outcome::Allowed));
    summary.waiting = labelsOf(jobsThat(jobs, Outcome::Waiting));
    addFailures(summary, run, jobs);
    summary.stoppages = stoppagesIn(run, summary.hasFailure() ? jobsThat(jobs, Outcome::Cancelled) : jobs);
    return summary;
}

Outcome attemptOutcome(const ExplainedRun &run, int attempt)
{
    if (attempt >= run.run.attempt)
        return run.outcome;
    Outcome worst = Outcome::Skipped;
    for (const Execution *job : run.jobsOf(attempt))
        worst = std::min(worst, job->outcome);
    return worst;
}

bool RunListItem::wasSuperseded() const
{
    return std::ranges::count(summary.stoppages, Cause::Superseded, &Stoppage::cause) > 0;
}

} // namespace runboard
