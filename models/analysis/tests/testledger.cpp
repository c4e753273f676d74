#include "models/analysis/tests/testledger.h"

#include "models/analysis/errors/testnames.h"

namespace runboard {

namespace {

auto executionOfResult(const TestResult &result)
{
    return std::tie(result.configuration, result.run, result.job, result.attempt);
}

} // namespace

TestLedger::TestLedger(std::vector<RunTests> runs, const TestCatalogue &catalogue)
    : m_runs(std::move(runs))
{
    std::vector<std::pair<TestResult, qint64>> reports;
    QHash<QString, FailingTest *> byName;
    for (int position = 0; const RunTests &run : m_runs) {
        const JobNameSet &roster = addJobNames(run);
        std::vector<quint8> &flags =
            m_jobsOfRuns.emplace_back(&roster, std::vector<quint8>(roster.jobs.size(), HasPassed)).second;
        for (const int job : run.notPassed)
            flags.at(size_t(job)) = 0;
        for (const RunTests::Report &report : run.reports) {
            reports.emplace_back(resultAt(position, report.place), report.list).first.report = report.id;
            m_lists.push_back(report.list);
            if (report.place.job >= 0)
                flags.at(size_t(report.place.job)) |= HasReport;
        }
        for (const RunTests::Failures &execution : run.failures) {
            TestResult result = resultAt(position, execution.place);
            result.execution = &execution;
            for (const TestFailure &failure : execution.tests) {
                FailingTest *&test = byName[failure.name];
                if (!test) {
                    const QString key = catalogue.keyOf(failure.name);
                    test = &m_failing[key];
                    test->name =
                        key == testKey(failure.name) ? failure.name : catalogue.nameOf(catalogue.idsOf(key).value(0));
                }
                result.failure = &failure;
                result.outcome = failure.wasRetried ? TestOutcome::Flaked : TestOutcome::Failed;
                test->failures.push_back(result);
            }
        }
        ++position;
    }

    std::ranges::sort(m_lists);
    m_lists.erase(std::ranges::unique(m_lists).begin(), m_lists.end());
    m_reportsOfLists.resize(m_lists.size());
    std::ranges::stable_sort(reports, {}, [](const auto &each) { return executionOfResult(each.first); });
    for (const auto &[result, list] : reports) {
        m_reportsOfLists[size_t(std::ranges::lower_bound(m_lists, list) - m_lists.begin())].push_back(
            int(m_reports.size()));
        m_reports.push_back(result);
    }
}

int TestLedger::addJob(const RunHeader &run, const TestedJob &job)
{
    if (const auto known = m_jobsByName.constFind({run.workflowId, job.name}); known != m_jobsByName.cend())
        return *known;
    const int configuration =
        m_configurationsByName.value({run.workflowId, job.configuration}, int(m_configurations.size()));
    if (configuration == std::ssize(m_configurations)) {
        m_configurationsByName.insert({run.workflowId, job.configuration}, configuration);
        m_configurations.push_back({run.workflowId, run.workflow, job.configuration, job.axes});
    }
    m_jobs.push_back({job.name, configuration});
    return *m_jobsByName.insert({run.workflowId, job.name}, int(m_jobs.size()) - 1);
}

const TestLedger::JobNameSet &TestLedger::addJobNames(const RunTests &run)
{
    const auto [entry, isNew] = m_jobNameSets.try_emplace({run.run.workflowId, run.jobs.constData()});
    JobNameSet &roster = entry->second;
    if (isNew) {
        for (const TestedJob &job : testedJobsIn(run.jobs)) {
            roster.jobs.push_back(addJob(run.run, job));
            roster.positions.insert(roster.jobs.back(), int(roster.jobs.size()) - 1);
        }
    }
    return roster;
}

TestResult TestLedger::resultAt(int run, const RunTests::Place &place)
{
    const int job = place.job >= 0 ? m_jobsOfRuns[size_t(run)].first->jobs.at(size_t(place.job))
                                   : addJob(m_runs[size_t(run)].run, {place.artifact, place.artifact});
    return {m_jobs[size_t(job)].configuration, run, job, place.attempt};
}

bool TestLedger::isListInView(size_t list) const
{
    return std::ranges::any_of(m_reportsOfLists[list],
                               [this](int report) { return m_runs[size_t(m_reports[size_t(report)].run)].isInView; });
}

void TestLedger::inferPasses(const TestResult &known, int end, bool isInReports, std::vector<TestResult> &results) const
{
    const int step = end > known.run ? 1 : -1;
    const auto first = std::ssize(results);
    for (int run = known.run + step; run != end; run += step) {
        const auto &[roster, flags] = m_jobsOfRuns[size_t(run)];
        const int position = roster->positions.value(known.job, -1);
        if (position >= 0 && isInReports && (flags[size_t(position)] & HasReport) != 0)
            break;
        if (position >= 0 && (flags[size_t(position)] & HasPassed) != 0)
            results.push_back({known.configuration, run, known.job});
    }
    if (step < 0)
        std::reverse(results.begin() + first, results.end());
}

std::vector<TestResult> TestLedger::resultsOf(const QString &key, std::span<const size_t> lists) const
{
    std::vector<int> listedIn;
    for (const size_t list : lists)
        listedIn.insert(listedIn.end(), m_reportsOfLists[list].begin(), m_reportsOfLists[list].end());
    std::ranges::sort(listedIn);

    // Failures go first, so that a failure stands where a report lists the test too.
    const auto failing = m_failing.find(key);
    std::vector<TestResult> stated = failing == m_failing.end() ? std::vector<TestResult>() : failing->second.failures;
    std::ranges::stable_sort(stated, {}, executionOfResult);
    const auto failures = std::ssize(stated);
    stated.reserve(stated.size() + listedIn.size());
    for (const int report : listedIn)
        stated.push_back(m_reports[size_t(report)]);
    std::ranges::inplace_merge(stated, stated.begin() + failures, {}, executionOfResult);
    stated.erase(std::ranges::unique(stated, {}, executionOfResult).begin(), stated.end());

    // A report whose tests were all skipped has no list.
    const bool isInReports = !lists.empty() || std::ranges::count(m_lists, 0) > 0;
    std::vector<TestResult> results;
    results.reserve(stated.size());
    for (auto each = stated.begin(); each != stated.end(); ++each) {
        const auto next = each + 1;
        const bool isLastOfConfiguration = next == stated.end() || next->configuration != each->configuration;
        const bool isLastOfRun = isLastOfConfiguration || next->run != each->run;
        if (each == stated.begin() || (each - 1)->configuration != each->configuration)
            inferPasses(*each, -1, isInReports, results);
        results.push_back(*each);
        if ((isLastOfRun || next->job != each->job) && each->execution && each->execution->passedLater
            && !(isInReports && each->execution->retryHasReport))
            results.push_back({each->configuration, each->run, each->job, each->attempt + 1});
        if (isLastOfRun)
            inferPasses(*each, isLastOfConfiguration ? int(m_runs.size()) : next->run, isInReports, results);
    }

    for (size_t index = results.size(); index-- > 1;) {
        TestResult &earlier = results[index - 1];
        if (earlier.failure && earlier.run == results[index].run && earlier.job == results[index].job
            && results[index].outcome != TestOutcome::Failed)
            earlier.outcome = TestOutcome::Flaked;
    }
    return results;
}

} // namespace runboard
