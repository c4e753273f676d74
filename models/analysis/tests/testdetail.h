#pragma once

#include "models/analysis/tests/testhistory.h"

namespace runboard {

/// One test, by configuration and run.
struct TestDetail
{
    static constexpr int mostTiles = 32;

    struct Row
    {
        QString workflow;
        QString configuration;
        /// The worst result in each stretch of `runsInATile` runs, oldest first.
        QList<TestOutcome> tiles;
        int failures = 0;
        int results = 0;
        /// The reports of its latest passes, and their durations, oldest first.
        std::vector<qint64> reports;
        std::vector<Milliseconds> durations;
    };

    struct Failure
    {
        RunHeader run;
        std::optional<JobId> id;
        QString job;
        QString branch;
        std::optional<qint64> pullRequest;
        QString cause;
        bool passedOnRetry = false;
    };

    TestSummary summary;
    /// Those with failures first.
    std::vector<Row> rows;
    int runsInATile = 1;
    /// The latest, newest first.
    std::vector<Failure> failures;
    /// The most frequent first, each with its count.
    std::vector<std::pair<QString, int>> causes;

    /// Without durations.
    static TestDetail of(const TestLedger &ledger, TestSummary summary, std::vector<TestResult> results);
};

} // namespace runboard
