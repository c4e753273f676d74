#include "models/analysis/tests/testhistory.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/tests/testcourse.h"
#include "models/domain/base/text.h"

#include <cmath>
#include <ranges>

namespace runboard {

namespace {

/// The fewest values, two at most, that all failures have and that few of the results do.
Leaves axesOfFailures(const TestLedger &ledger, const std::vector<int> &resultCounts, const std::set<int> &failing,
                      int failedRuns)
{
    const auto &configurations = ledger.configurations();
    const auto shareWith = [&](const Leaves &values) {
        double with = 0;
        double all = 0;
        for (size_t index = 0; index < configurations.size(); ++index) {
            const auto isThere = [&](const auto &value) { return configurations[index].axes.contains(value); };
            all += resultCounts[index];
            with += resultCounts[index] > 0 && std::ranges::all_of(values, isThere) ? resultCounts[index] : 0;
        }
        return with / all;
    };
    Leaves shared = configurations[size_t(*failing.begin())].axes;
    for (const int configuration : failing)
        shared.removeIf([&](const auto &value) { return !configurations[size_t(configuration)].axes.contains(value); });

    Leaves chosen;
    for (double share = 1; !shared.isEmpty() && chosen.size() < 2;) {
        const auto best =
            std::ranges::min(shared, {}, [&](const auto &value) { return shareWith(chosen + Leaves{value}); });
        const double narrower = shareWith(chosen + Leaves{best});
        if (std::pow(narrower / share, failedRuns) >= 0.05)
            break;
        chosen.append(best);
        share = narrower;
    }
    return chosen;
}

void countResults(TestSummary &summary, const TestLedger &ledger, std::span<const TestResult> results)
{
    const std::vector<RunTests> &runs = ledger.runs();
    std::vector<int> resultCounts(ledger.configurations().size());
    std::set<int> failing;
    std::set<int> failedRuns;
    std::set<int> redRuns;
    for (const TestResult &result : results) {
        if (!runs[size_t(result.run)].isInView)
            continue;
        ++summary.results;
        ++resultCounts[size_t(result.configuration)];
        summary.inferredPasses += int(!result.failure && result.report == 0);
        if (!result.failure)
            continue;
        ++summary.failures;
        summary.passesOnRetry += int(result.outcome == TestOutcome::Flaked);
        failing.insert(result.configuration);
        if (failedRuns.empty() || result.run >= *failedRuns.rbegin()) {
            summary.cause = result.failure->cause;
            summary.latestFailure = {runs[size_t(result.run)].run, result.execution->id.value_or(JobId()),
                                     ledger.jobName(result.job), 0, Outcome::Failed};
        }
        failedRuns.insert(result.run);
        if (result.execution->turnedRed && !result.failure->wasRetried) {
            redRuns.insert(result.run);
            summary.timeLost += result.execution->runnerTime;
        }
    }
    if (failedRuns.empty())
        return;

    const RunTests &last = runs[size_t(*failedRuns.rbegin())];
    summary.firstFailed = runs[size_t(*failedRuns.begin())].run.created;
    summary.lastFailed = last.run.created;

    summary.redRuns = {redRuns.begin(), redRuns.end()};
    summary.axes = axesOfFailures(ledger, resultCounts, failing, int(failedRuns.size()));
    for (const int configuration : failing)
        summary.failingConfigurations.append(ledger.configurations()[size_t(configuration)].name);
    if (!last.isWatched
        && std::ranges::all_of(failedRuns, [&](int run) { return runs[size_t(run)].branch == last.branch; })) {
        summary.onlyPull = last.pullRequest;
        summary.onlyBranch = last.branch;
    }
}

} // namespace

QString testStateKey(ProblemState state)
{
    constexpr std::array keys{"broken", "flaky", "recovered", "failed", "passed"};
    return QString::fromLatin1(keys.at(size_t(state)));
}

bool TestSummary::ranksBefore(const TestSummary &other) const
{
    return std::tuple(state, other.redRuns.size(), other.timeLost, other.failures, QStringView(key))
        < std::tuple(other.state, redRuns.size(), timeLost, failures, QStringView(other.key));
}

TestJudge::TestJudge(const TestLedger &ledger, const ProjectState &state)
    : m_ledger(ledger)
    , m_project(state.project.id)
{
    for (const BranchState &branch : state.branches) {
        for (const Finding &finding : branch.findings) {
            if (finding.kind() != Finding::Kind::Broken)
                continue;
            for (const QString &job : finding.jobs)
                m_failingJobs.emplace(branch.workflow.id, branch.branch, printable(job));
            if (finding.confirmed) {
                for (const QString &test : finding.tests)
                    m_brokenTests.emplace_back(testKey(test), finding.when);
            }
        }
    }
}

TestSummary TestJudge::summaryOf(const QString &key, const QString &name, std::span<const TestResult> results) const
{
    TestSummary summary{m_project, key, name};
    countResults(summary, m_ledger, results);
    const TestCourse course = TestCourse::of(m_ledger, results);
    ProblemEvidence evidence = course.evidence();

    // A test that was deleted has no pass, but its job no longer fails.
    for (const auto &[track, streak] : course.streaks) {
        const auto stands = [&, &track = track, &streak = streak](const TestResult *failure) {
            return streak.standing.contains(failure->configuration)
                && m_failingJobs.contains({track.first, track.second, m_ledger.jobName(failure->job)});
        };
        if (!std::ranges::any_of(streak.failures, stands))
            continue;
        const auto named =
            std::ranges::find_if(m_brokenTests, [&](const auto &test) { return areKeysOfOneTest(test.first, key); });
        const bool isNamed = named != m_brokenTests.end();
        evidence.standingRuns = std::max(evidence.standingRuns, isNamed ? failuresThatAlwaysConfirm : streak.runs);
        // What it fails by now must itself have flaked.
        evidence.hasFlaked =
            std::ranges::any_of(course.flakes, [&latest = *streak.failures.back()->failure](const TestResult *flake) {
                return flake->failure->hasCauseOf(latest);
            });
        if (!summary.brokenSince && stateOf(evidence) == ProblemState::Broken)
            summary.brokenSince =
                isNamed ? named->second : m_ledger.runs()[size_t(streak.failures.front()->run)].run.created;
    }
    evidence.hasFlaked = evidence.hasFlaked && !summary.brokenSince;
    summary.state = stateOf(evidence);
    if (summary.state == ProblemState::FailedOnce && summary.failures == 0)
        summary.state = ProblemState::Passed;

    std::vector<TestOutcome> newestFirst;
    for (const auto &[position, outcome] : std::views::reverse(course.runs)) {
        const RunTests &run = m_ledger.runs()[size_t(position)];
        if (!run.isInView)
            continue;
        ++summary.runs;
        summary.failedRuns += int(outcome != TestOutcome::Passed);
        summary.cleanRuns += int(summary.failedRuns == 0);
        if (run.isWatched || !summary.brokenSince)
            newestFirst.push_back(outcome);
    }
    const size_t runsInATile = newestFirst.size() / TestSummary::mostTiles + 1;
    for (size_t first = 0; first < newestFirst.size(); first += runsInATile)
        summary.tiles.prepend(
            std::ranges::min(std::span(newestFirst).subspan(first, std::min(runsInATile, newestFirst.size() - first))));
    return summary;
}

int TestList::count() const
{
    int all = 0;
    for (const int each : std::views::values(counts))
        all += each;
    return all;
}

void TestList::absorb(TestList other, size_t most)
{
    std::ranges::move(other.tests, std::back_inserter(tests));
    std::ranges::stable_sort(tests, std::mem_fn(&TestSummary::ranksBefore));
    tests.resize(std::min(tests.size(), most));
    for (const auto &[state, count] : other.counts)
        counts[state] += count;
    for (const auto field : {&TestList::runsRedByFlakes, &TestList::reportedTests, &TestList::unreadLogs,
                             &TestList::unscannedRuns, &TestList::unreadableReports})
        this->*field += other.*field;
    if (latestProblem.isEmpty())
        latestProblem = other.latestProblem;
}

} // namespace runboard
