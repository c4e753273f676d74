#pragma once

#include "models/analysis/tests/testledger.h"

namespace runboard {

/// The tests that failed in one run.
struct TestResults
{
    /// Worst first.
    enum class Blame : quint8 { New, BrokenOnBase, Flaky, PassedOnRetry };

    /// One test's failure in one job.
    struct Failure
    {
        /// The job's name, or else the artifact's.
        QString cell;
        std::optional<JobId> job;
        QString cause;
        QString message;
        Blame blame = Blame::New;
    };

    struct Test
    {
        QString name;
        /// The worst first.
        std::vector<Failure> failures;
        /// In how many jobs it has a result.
        int cells = 0;

        int stillFailing() const
        {
            return int(failures.size() - size_t(std::ranges::count(failures, Blame::PassedOnRetry, &Failure::blame)));
        }
    };

    /// The new and the most widely failing first.
    std::vector<Test> tests;
    QString baseBranch;
    int reports = 0;
    TestCounts counts;
    QStringList problems;

    /// A failure is excused only by one with the same cause: on the base before this run, or among flakes elsewhere.
    /// `run` is a position in the ledger.
    void add(const TestLedger &ledger, int run, const QString &name, std::vector<TestResult> results);
    void rank();
};

} // namespace runboard
