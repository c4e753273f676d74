#pragma once

#include "models/analysis/tests/testledger.h"

#include "models/analysis/judge/state.h"

namespace runboard {

/// How one test has fared from run to run. Only the configurations in which it has ever failed count, as a pass on
/// Linux says nothing about a failure on Windows. It points into the results, which must outlive it.
struct TestCourse
{
    /// The runs in a row in which it has failed, in one workflow on one branch.
    struct Streak
    {
        std::vector<const TestResult *> failures;
        /// The configurations that have not passed since, each with whether it failed in a scheduled run.
        std::map<int, bool> standing;
        int runs = 0;
        bool isWatched = false;
    };

    /// The failures that show it to be flaky: a pass followed on the same commit, or they are of short, separate
    /// streaks.
    std::vector<const TestResult *> flakes;
    /// Those that are not over, by workflow id and branch.
    std::map<std::pair<QString, QString>, Streak> streaks;
    /// The length of the latest streak on a watched branch that is over.
    int lastStreakRuns = 0;
    /// Each run with a result, by its position, and the worst result in it.
    std::vector<std::pair<int, TestOutcome>> runs;
    int failedRuns = 0;
    /// Since its last failure.
    int cleanRuns = 0;

    static TestCourse of(const TestLedger &ledger, std::span<const TestResult> results);

    /// Without what stands, which the branches tell.
    ProblemEvidence evidence() const;
};

} // namespace runboard
