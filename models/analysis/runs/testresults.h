#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/formats/junit.h"

namespace runboard {

struct TestResults
{
    /// One test's trouble in one cell.
    struct Failure
    {
        /// The job's name, or else the artifact's.
        QString cell;
        std::optional<JobId> job;
        QString message;
        bool passedOnRetry = false;
    };

    struct Test
    {
        QString name;
        std::vector<Failure> failures;
        int cells = 0;

        int stillFailing() const { return int(std::ranges::count(failures, false, &Failure::passedOnRetry)); }
    };

    /// Only those that failed somewhere, the most widely failing first.
    std::vector<Test> tests;
    int reports = 0;
    int total = 0;
    int skipped = 0;
    /// What was left out, and why.
    QStringList notes;
};

/// Nothing ties an artifact to a job, so a report goes to the job whose values are all in its name.
/// `reports` are oldest first.
TestResults collectTests(const ExplainedRun &run, const std::vector<TestReport> &reports);

} // namespace runboard
