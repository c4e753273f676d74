#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// A job, and the configuration that it is one shard of.
struct TestedJob
{
    QString name;
    QString configuration;
    /// Without the shard's number.
    Leaves axes;
};

/// A run's jobs as one text, which all runs with the same jobs share.
QString testedJobsText(const ExplainedRun &run);
std::vector<TestedJob> testedJobsIn(const QString &text);

/// One test's failure in one execution, from its report, its log or both.
struct TestFailure
{
    QString name;
    QString cause;
    /// A log and a report may word one cause differently, so there is a key for each. None if it is not known.
    QList<quint64> causeKeys;
    /// Its own runner tried again, and it passed.
    bool wasRetried = false;
    bool isOnlyInLog = false;
    /// In full. The index does not keep it.
    QString message;

    bool hasCauseOf(const TestFailure &other) const;
};

/// What one run says about tests.
struct RunTests
{
    struct Place
    {
        /// Its position in `jobs`, or -1 for a report whose job is not known.
        int job = -1;
        int attempt = 0;
        /// In place of a job.
        QString artifact;
    };

    struct Report
    {
        Place place;
        qint64 id = 0;
        qint64 list = 0;
    };

    struct Failures
    {
        Place place;
        std::optional<JobId> id;
        Seconds runnerTime{};
        bool turnedRed = false;
        /// The job passed in a later attempt, and whether that left a report.
        bool passedLater = false;
        bool retryHasReport = false;
        std::vector<TestFailure> tests;
    };

    RunHeader run;
    /// A hash.
    quint64 commit = 0;
    QString branch;
    /// Empty if it tests no branch's own code.
    QString testedBranch;
    std::optional<qint64> pullRequest;
    bool isWatched = false;

    Trigger trigger = Trigger::Other;
    /// See `testedJobsText()`.
    QString jobs;
    /// Positions in `jobs`.
    QList<int> notPassed;
    std::vector<Report> reports;
    std::vector<Failures> failures;
    QStringList problems;
    /// Otherwise it only helps to judge what is.
    bool isInView = true;

    /// `jobs` is its `testedJobsText()`.
    static RunTests of(const ExplainedRun &run, const QString &jobs, bool isWatched);

    bool saysAnything() const { return !reports.empty() || !failures.empty() || !problems.isEmpty(); }
    void dropMessages();
    /// Takes out all results of these jobs, if a test failed in them.
    void dropJobs(const std::function<bool(JobId)> &isDropped);
};

} // namespace runboard
