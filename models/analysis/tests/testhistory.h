#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/analysis/judge/state.h"
#include "models/analysis/tests/testledger.h"
#include <set>

namespace runboard {

/// The name in reports, which never changes.
QString testStateKey(ProblemState state);

/// One test over the runs in view. Its state also rests on the runs around them.
struct TestSummary
{
    static constexpr size_t mostTiles = 28;

    ProjectId project{};
    QString key;
    QString name;
    ProblemState state = ProblemState::Passed;
    /// These count executions.
    int failures = 0;
    int results = 0;

    /// Passes of jobs that left no report, and are known to run it.
    int inferredPasses = 0;
    int passesOnRetry = 0;
    /// Positions in the ledger, in ascending order.
    QList<int> redRuns;
    /// The runner time of the jobs that it turned red.
    Seconds timeLost{};
    /// These count the runs in which it has a result in a configuration where it has ever failed.
    int runs = 0;
    int failedRuns = 0;
    int cleanRuns = 0;
    std::optional<Time> firstFailed;
    std::optional<Time> lastFailed;
    std::optional<Time> brokenSince;
    /// Where it failed, if that is one pull request or branch alone.
    std::optional<qint64> onlyPull;
    QString onlyBranch;
    /// The values that all its failures have, where that is unlikely to be chance.
    Leaves axes;
    QStringList failingConfigurations;
    /// Of its latest failure.
    QString cause;
    JobMention latestFailure;
    /// The worst result in each equal stretch of its runs, oldest first. Those of a broken test are watched runs.
    QList<TestOutcome> tiles;

    bool ranksBefore(const TestSummary &other) const;
};

/// Judges tests by their results, and by the breakages that stand.
class TestJudge
{
public:
    TestJudge(const TestLedger &ledger, const ProjectState &state);

    TestSummary summaryOf(const QString &key, const QString &name, std::span<const TestResult> results) const;

private:
    const TestLedger &m_ledger;
    ProjectId m_project;
    /// The keys of the tests of confirmed breakages, with their start.
    std::vector<std::pair<QString, Time>> m_brokenTests;
    /// By workflow id, branch and name.
    std::set<std::tuple<QString, QString, QString>> m_failingJobs;
};

struct TestChoice
{
    /// Words that must be in a test's name.
    QString search;
    /// A search also finds the tests that have not failed.
    bool findsPassing = false;
    size_t most = SIZE_MAX;
};

struct TestList
{
    std::vector<TestSummary> tests;
    /// These count all that match, and not only those that are listed.
    std::map<ProblemState, int> counts;
    int runsRedByFlakes = 0;
    /// How many tests have a result in a report.
    int reportedTests = 0;
    int unreadLogs = 0;
    int unscannedRuns = 0;
    int unreadableReports = 0;
    /// Why, for the latest of those.
    QString latestProblem;

    int count(ProblemState state) const { return counts.contains(state) ? counts.at(state) : 0; }
    int count() const;
    bool hasAny() const { return !tests.empty() || reportedTests > 0 || unreadableReports > 0; }
    /// Keeps the first `most` of both.
    void absorb(TestList other, size_t most);
};

} // namespace runboard
