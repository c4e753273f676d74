#pragma once

#include "models/analysis/errors/errorfinder.h"
#include "models/analysis/matrix/matrix.h"
#include "models/analysis/messages/message.h"
#include "models/analysis/runs/mentions.h"

#include <span>

namespace runboard {

/// One time that a job ran, as we read it.
struct Execution
{
    Job job;
    Outcome outcome = Outcome::Unknown;
    /// Tells apart jobs of the same name, from 0.
    int twin = 0;
    /// The last attempt that lists it, as a copy if that is not its own.
    int lastAttempt = 1;
    /// Its id in that attempt.
    JobId listedAs{};
    /// It failed in an earlier attempt, and not merely as a gate, and passed in this one.
    bool passedOnRetry = false;
    std::optional<Cancellation> cancellation;
    /// The job whose failure stopped this one.
    std::optional<JobId> culprit;
    /// Absent for a job that never got a runner.
    std::optional<Seconds> runnerTime;
    std::optional<Seconds> queueTime;
    /// The most telling first.
    std::vector<MessagePtr> messages;
    /// Why it failed or timed out, the best first. None says only that a step had an exit code.
    QList<JobError> errors;
    /// From its log and its test reports.
    QStringList failedTests;
    /// What is compared, where `errors` are what is shown.
    FailureSet failures;
    /// By its log, the tests that passed when their own runner tried again.
    QStringList retriedTests;
    /// Without what the other jobs of its run share. Empty where that is its whole name.
    QString shortName;

    bool isIn(int attempt) const { return job.attempt <= attempt && attempt <= lastAttempt; }
    /// Runner time spent on no result.
    Seconds timeLost() const;
    const JobError *error() const { return errors.isEmpty() ? nullptr : &errors.first(); }
    /// Its errors, those from its log too, and then its other annotations.
    std::vector<MessagePtr> errorsThenMessages() const;
    /// Whether or not that counts against its run.
    bool wentWrong() const { return isFailure(job.status.outcome) || outcome == Outcome::TimedOut; }
    bool hasUnreadLog() const { return wentWrong() && job.hadRunner && job.log.state == StoredLog::State::Unread; }
    QString label() const { return jobLabel(job.name, twin); }
    QString shortLabel() const { return jobLabel(shortName.isEmpty() ? job.name : shortName, twin); }
    QString key() const { return keyInWorkflow(job.name, twin); }
};

struct ExplainedRun
{
    /// Its jobs have moved to `executions` and `reports`.
    Run run;
    Outcome outcome = Outcome::Unknown;
    std::optional<Seconds> duration;
    /// Of every attempt, without copies.
    std::vector<Execution> executions;
    /// Not jobs, but their annotations count.
    std::vector<Execution> reports;
    /// The latest attempt of which jobs are known.
    int shownAttempt = 1;
    /// Shared by the runs that have the same jobs.
    std::shared_ptr<const JobLayout> layout;
    /// For each of the run's test reports, the execution that wrote it, if that can be told.
    std::vector<std::optional<JobId>> reportAuthors;

    std::vector<const Execution *> jobsOf(int attempt) const;
    /// Of each job, its last result. A re-run that is under way or was cancelled has not replaced the one before.
    std::vector<const Execution *> results() const;
    std::vector<const Execution *> latestJobs() const { return jobsOf(shownAttempt); }
    /// For a job that passed on a retry, its first failure.
    const Execution &failureBefore(const Execution &retry) const;
    /// Also finds a report.
    const Execution *find(JobId id) const;
    bool hasAllJobs() const
    {
        return run.fetchState != FetchState::JobsDue && (run.fetchState != FetchState::Gone || !executions.empty());
    }
    QString label() const { return run.label(); }
    RunHeader mention() const { return RunHeader::of(run); }
};

using ExplainedRunPtr = std::shared_ptr<const ExplainedRun>;

/// Points into a run that the holder keeps alive.
struct JobRef
{
    const ExplainedRun *run = nullptr;
    const Execution *job = nullptr;

    Link link() const { return {run->run.id, job ? std::optional(job->job.id) : std::nullopt}; }
    /// Without a job, the run's.
    Outcome outcome() const { return job ? job->outcome : run->outcome; }
    /// These two need a job.
    QString key() const { return jobKey(run->run.workflowId, job->key()); }
    JobMention mention() const
    {
        return {run->mention(), job->job.id,        job->job.name, job->twin,
                job->outcome,   job->passedOnRetry, job->shortName};
    }
};

/// They keep what they have worked out, for the next run.
struct Interpreters
{
    MessageCache messages;
    ErrorFinder errors;
};

/// Applies the definitions of outcome, copy, cause and duration to what the service said.
/// `laterRuns`, of its workflow and branch and newest first, may have superseded it without the service saying so.
ExplainedRun explain(Run run, Interpreters &interpreters, std::shared_ptr<const JobLayout> layout,
                     std::span<const Run> laterRuns = {});

} // namespace runboard
