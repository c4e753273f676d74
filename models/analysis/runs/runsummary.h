#pragma once

#include "models/analysis/matrix/verdict.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/analysis/runs/stoppages.h"

#include <map>

namespace runboard {

/// What some failed jobs say.
struct SharedErrors
{
    /// Absent if none says more than an exit code.
    std::optional<JobError> first;
    int distinct = 0;
    /// How many jobs have an error, and how many failed.
    int explained = 0;
    int failed = 0;

    static SharedErrors of(const std::vector<const Execution *> &failed);
    /// One for each job, and null where it has none.
    static SharedErrors of(const std::vector<const JobError *> &ofJobs);
};

/// What happened in one attempt of a run.
struct RunSummary
{
    Outcome outcome = Outcome::Unknown;
    /// The service's word, if the run has ended with one that is not known.
    QString unknownWord;
    bool isLatestAttempt = true;
    bool isOfPullRequest = false;
    bool hasAllJobs = true;

    /// All below is empty if its jobs are not known, or are out of date.
    int jobs = 0;
    int done = 0;
    std::map<Outcome, int> counts;
    /// These are short labels.
    QStringList failed;
    QStringList timedOut;
    QStringList allowed;
    QStringList waiting;
    QStringList retried;
    /// Of the first job that timed out.
    std::optional<Seconds> timeLimit;
    Verdict verdict;
    SharedErrors errors;
    /// Of the cancelled jobs if any job failed, and else of all.
    std::vector<Stoppage> stoppages;
    /// The jobs that should have given a result and did not: how many, and the first of them.
    int missed = 0;
    std::optional<JobMention> firstMissed;

    int count(Outcome of) const { return counts.contains(of) ? counts.at(of) : 0; }
    bool hasFailure() const { return !failed.isEmpty() || !timedOut.isEmpty(); }
};

RunSummary summarize(const ExplainedRun &run, int attempt);
/// The service gives an outcome only for the latest attempt; that of an earlier one is its worst job's.
Outcome attemptOutcome(const ExplainedRun &run, int attempt);

/// A run as lists show it, without its jobs.
struct RunListItem
{
    Run run;
    Outcome outcome = Outcome::Unknown;
    std::optional<Seconds> duration;
    /// Of the latest attempt.
    RunSummary summary;

    static RunListItem of(const ExplainedRun &run)
    {
        return {run.run, run.outcome, run.duration, summarize(run, run.run.attempt)};
    }
    bool wasSuperseded() const;
};

} // namespace runboard
