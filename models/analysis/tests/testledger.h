#pragma once

#include "models/analysis/tests/runtests.h"
#include "models/analysis/tests/testcatalogue.h"

#include <map>

namespace runboard {

/// Worst first.
enum class TestOutcome : quint8 {
    Failed,
    /// It failed, and then passed in the same run.
    Flaked,
    Passed,
    None,
};

/// One test in one execution.
struct TestResult
{
    /// Positions in the ledger.
    int configuration = 0;
    int run = 0;
    int job = 0;
    int attempt = 0;
    TestOutcome outcome = TestOutcome::Passed;
    /// The report that lists its pass. With none, the pass is that of a job that is known to run the test.
    qint64 report = 0;
    const RunTests::Failures *execution = nullptr;
    const TestFailure *failure = nullptr;
};

/// What some runs say about tests, arranged so that one test's results are quick to list.
class TestLedger
{
public:
    struct Configuration
    {
        QString workflowId;
        QString workflow;
        QString name;
        Leaves axes;
    };

    struct FailingTest
    {
        QString name;
        std::vector<TestResult> failures;
    };

    /// `runs` are oldest first.
    TestLedger(std::vector<RunTests> runs, const TestCatalogue &catalogue);
    Q_DISABLE_COPY_MOVE(TestLedger)

    const std::vector<RunTests> &runs() const { return m_runs; }
    const std::vector<Configuration> &configurations() const { return m_configurations; }
    const QString &jobName(int job) const { return m_jobs[size_t(job)].name; }
    /// By key.
    const std::map<QString, FailingTest> &failingTests() const { return m_failing; }
    /// The ids of the lists of its reports, each once, in ascending order.
    const std::vector<qint64> &lists() const { return m_lists; }
    bool isListInView(size_t list) const;
    /// A pass for each report, by configuration and then by run.
    const std::vector<TestResult> &reports() const { return m_reports; }

    /// By configuration and then by run. `lists` are the positions of those that have the test.
    std::vector<TestResult> resultsOf(const QString &key, std::span<const size_t> lists) const;

private:
    struct KnownJob
    {
        QString name;
        int configuration = 0;
    };

    struct JobNameSet
    {
        std::vector<int> jobs;
        QHash<int, int> positions;
    };

    enum JobFlags : quint8 { HasPassed = 1, HasReport = 2 };

    int addJob(const RunHeader &run, const TestedJob &job);
    const JobNameSet &addJobNames(const RunTests &run);
    TestResult resultAt(int run, const RunTests::Place &place);
    /// Adds the passes of `known`'s job, from the run after it or before it up to `end`, until a report lacks the test.
    void inferPasses(const TestResult &known, int end, bool isInReports, std::vector<TestResult> &results) const;

    std::vector<RunTests> m_runs;
    std::vector<Configuration> m_configurations;
    std::vector<KnownJob> m_jobs;
    QHash<std::pair<QString, QString>, int> m_configurationsByName;
    QHash<std::pair<QString, QString>, int> m_jobsByName;
    /// By workflow, and by the memory of the jobs' text, which equal texts share.
    std::map<std::pair<QString, const QChar *>, JobNameSet> m_jobNameSets;
    /// One for each run, with `JobFlags` for each of its jobs.
    std::vector<std::pair<const JobNameSet *, std::vector<quint8>>> m_jobsOfRuns;
    std::vector<TestResult> m_reports;
    std::vector<qint64> m_lists;
    /// Positions in `m_reports`.
    std::vector<std::vector<int>> m_reportsOfLists;
    std::map<QString, FailingTest> m_failing;
};

} // namespace runboard
