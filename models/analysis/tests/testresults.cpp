#include "models/analysis/tests/testresults.h"

#include "models/analysis/tests/testcourse.h"

#include "models/analysis/judge/sameness.h"
#include <ranges>
#include <set>

namespace runboard {

void TestResults::add(const TestLedger &ledger, int run, const QString &name, std::vector<TestResult> results)
{
    const std::vector<RunTests> &runs = ledger.runs();
    std::vector<TestResult> own;
    std::ranges::copy_if(results, std::back_inserter(own),
                         [run](const TestResult &result) { return result.run == run; });

    // What a pull request has done to a test is no excuse for it.
    std::erase_if(results, [&](const TestResult &result) {
        const RunTests &other = runs[size_t(result.run)];
        return result.run == run || (!other.isWatched && other.branch == runs[size_t(run)].branch);
    });
    const TestCourse elsewhere = TestCourse::of(ledger, results);
    std::vector<TestResult> earlier;
    std::ranges::copy_if(results, std::back_inserter(earlier), [&](const TestResult &result) {
        return result.run < run && runs[size_t(result.run)].testedBranch == baseBranch;
    });
    std::vector<const TestResult *> onBase;
    for (const TestCourse base = TestCourse::of(ledger, earlier);
         const TestCourse::Streak &streak : std::views::values(base.streaks))
        onBase.insert(onBase.end(), streak.failures.begin(), streak.failures.end());

    const auto printOfCause = [](const TestResult &result) {
        JobError error;
        identify(error, {.cause = result.failure->cause, .text = result.failure->cause});
        return FailurePrint::of(error);
    };
    Sameness sameness;
    for (const auto *evidence : {&std::as_const(onBase), &elsewhere.flakes}) {
        for (const TestResult *other : *evidence)
            sameness.learn(ledger.jobName(other->job), {printOfCause(*other)});
    }

    std::map<int, int> tries;
    Test test{name};
    std::set<int> jobs;
    for (const TestResult &result : own) {
        jobs.insert(result.job);
        if (!result.failure)
            continue;
        const FailurePrint print = printOfCause(result);
        const auto isSame = [&](const TestResult *other) {
            if (result.failure->causeKeys.isEmpty() || !other->failure->hasCauseOf(*result.failure))
                return false;
            // With another key, one was worded by a log and the other by a report.
            const FailurePrint theirs = printOfCause(*other);
            return theirs.key != print.key || sameness.identityOf(theirs) == sameness.identityOf(print);
        };
        const bool hasPersisted = ++tries[result.job] >= failuresThatAlwaysConfirm;
        const Blame blame = result.outcome == TestOutcome::Flaked            ? Blame::PassedOnRetry
            : std::ranges::any_of(onBase, isSame)                            ? Blame::BrokenOnBase
            : !hasPersisted && std::ranges::any_of(elsewhere.flakes, isSame) ? Blame::Flaky
                                                                             : Blame::New;
        const Failure failure{ledger.jobName(result.job), result.execution->id, result.failure->cause,
                              result.failure->message, blame};
        // A later attempt takes the place of an earlier one.
        if (!test.failures.empty() && test.failures.back().cell == failure.cell)
            test.failures.pop_back();
        test.failures.push_back(failure);
    }
    test.cells = int(jobs.size());
    std::ranges::stable_sort(test.failures, {}, &Failure::blame);
    if (!test.failures.empty())
        tests.push_back(std::move(test));
}

void TestResults::rank()
{
    std::ranges::stable_sort(
        tests, {}, [](const Test &test) { return std::pair(test.failures.front().blame, -test.stillFailing()); });
}

} // namespace runboard
