#pragma once

#include "models/analysis/judge/branchhistory.h"

#include <QVarLengthArray>
#include <map>
#include <unordered_map>

namespace runboard {

/// Failures in a row of one job, or of the workflow itself.
struct Streak
{
    const ExplainedRun *lastGood = nullptr;
    const ExplainedRun *firstBad = nullptr;
    JobRef latest;
    int failures = 0;
    /// The pass that ended it.
    JobRef fix;
};

/// The latest result of each job of one workflow on one branch. Everything that calls a branch broken, passing or not
/// known asks this.
///
/// A result stands until the same job gives another, in any watched run. A failure is removed only by runs of its own
/// event that no longer have the job. The results point into the branch history, which must outlive them.
class LatestResults
{
public:
    explicit LatestResults(const BranchHistory &branchHistory);

    /// The failures that stand, of jobs, in the order of their runs.
    std::vector<const Streak *> brokenJobs() const;
    /// A run that failed with no failed job, if that stands.
    const Streak *brokenWorkflow() const { return m_workflow.isBroken() ? &*m_workflow.streak : nullptr; }
    /// Each job's latest streak, where a pass has ended it, by name; then the workflow's.
    std::vector<const Streak *> fixes() const;
    /// Of the jobs that the workflow has now: failed where a failure stands, else passed if it ever did.
    std::vector<std::pair<QString, Outcome>> outcomes() const;

    bool hasResult() const { return m_hasResult; }
    /// The runs whose jobs have not been fetched and could change a result, newest first.
    std::vector<const ExplainedRun *> unreadRuns() const;
    /// A latest result is a word that Runboard does not know.
    bool hasUnknownResult() const;
    /// Whether these runs have replaced or removed a failure from before all of them. An empty key stands for any job.
    bool supersedes(const QString &jobKey, const QString &event) const;

private:
    struct History
    {
        const ExplainedRun *lastPass = nullptr;
        /// The latest streak, which may be over.
        std::optional<Streak> streak;

        bool isBroken() const { return streak && !streak->fix.run; }
        void add(JobRef result, bool passed);
    };

    struct JobHistory : History
    {
        /// Its latest listing, with or without a result, and its latest own result.
        JobRef listed;
        const ExplainedRun *lastResult = nullptr;
        /// While it is broken: the events in which it failed, and when each last had the job.
        std::map<QString, Time> failingIn;
        bool failsOnlyManually = false;
        /// The latest run of its event lacks it, but failed, and so may have stopped short of it.
        bool isCutOff = false;
        /// The first pass after its failure whose jobs are not fetched.
        const ExplainedRun *unreadPass = nullptr;
        /// A run in which it ended with a word that is not known, or with a cancellation that may be a timeout.
        JobRef unsure;
        /// The event that has tolerated its failure since it last passed.
        std::optional<QString> toleratedIn;
        /// By event: which of that event's clean runs last had it.
        QVarLengthArray<int, 2> lastCleanRun;
    };

    struct EventHistory
    {
        qsizetype index = 0;
        /// The latest run that listed all its jobs, and the latest that has ended.
        const ExplainedRun *lastWhole = nullptr;
        const ExplainedRun *lastEnded = nullptr;
        int cleanRuns = 0;
        /// When a job last came back after an absence, which shows that the event's jobs are computed.
        std::optional<Time> lastReturn;
    };

    void add(const ExplainedRun &run);
    void addUnreadPass(const ExplainedRun &run);
    /// Returns whether any job failed by itself.
    bool addJobs(const ExplainedRun &run, const std::vector<const Execution *> &jobs);
    void addResult(JobHistory &history, JobRef result);
    void addToWorkflow(const ExplainedRun &run, bool hasFailedJob);
    void noteReturns(const ExplainedRun &run, const std::vector<const Execution *> &jobs, EventHistory &event);
    void removeLapsedFailures(const ExplainedRun &run, const std::vector<const Execution *> &jobs, bool hasFailedJob);
    bool isComputed(JobRef job) const;
    bool awaitsUnreadPass(const JobHistory &history) const;
    bool isStillListed(const JobHistory &history) const;
    /// No run of this event before the result can hold a failure that stands.
    Time settledUntil(const EventHistory &event) const;

    const BranchHistory &m_branchHistory;
    std::unordered_map<QString, JobHistory> m_jobs;
    std::map<QString, JobHistory *> m_broken;
    std::map<QString, EventHistory> m_events;
    History m_workflow;
    const ExplainedRun *m_lastUnreadPass = nullptr;

    bool m_hasResult = false;
};

} // namespace runboard
