#include "models/analysis/tests/testcourse.h"

#include <ranges>

namespace runboard {

namespace {

/// Of the configurations with a failure, by run.
std::vector<const TestResult *> tellingResults(const TestLedger &ledger, std::span<const TestResult> results)
{
    std::vector<bool> hasFailed(ledger.configurations().size());
    for (const TestResult &result : results) {
        if (result.failure)
            hasFailed[size_t(result.configuration)] = true;
    }
    const bool neverFailed = std::ranges::count(hasFailed, true) == 0;
    std::vector<const TestResult *> telling;
    telling.reserve(results.size());
    for (const TestResult &result : results) {
        if (neverFailed || hasFailed[size_t(result.configuration)])
            telling.push_back(&result);
    }
    if (!std::ranges::is_sorted(telling, {}, &TestResult::run))
        std::ranges::stable_sort(telling, {}, &TestResult::run);

    // A pass in the merge queue ends no streak if the same commit then fails on the branch.
    const std::vector<RunTests> &runs = ledger.runs();
    std::map<std::pair<quint64, int>, int> lastFailures;
    for (const TestResult *result : telling) {
        if (result->outcome == TestOutcome::Failed && runs[size_t(result->run)].isWatched)
            lastFailures[{runs[size_t(result->run)].commit, result->configuration}] = result->run;
    }
    std::erase_if(telling, [&](const TestResult *result) {
        const RunTests &run = runs[size_t(result->run)];
        if (run.trigger != Trigger::MergeQueue || result->failure)
            return false;
        const auto failure = lastFailures.find({run.commit, result->configuration});
        return failure != lastFailures.end() && failure->second > result->run;
    });
    return telling;
}

class CourseFollower
{
public:
    explicit CourseFollower(const TestLedger &ledger)
        : m_runs(ledger.runs())
    {
    }

    void takeRun(std::span<const TestResult *const> results)
    {
        const TestOutcome worst = std::ranges::min(results, {}, &TestResult::outcome)->outcome;
        m_course.runs.emplace_back(results.front()->run, worst);
        m_course.failedRuns += int(worst != TestOutcome::Passed);
        m_course.cleanRuns = worst == TestOutcome::Passed ? m_course.cleanRuns + 1 : 0;
        std::ranges::copy_if(results, std::back_inserter(m_course.flakes),
                             [](const TestResult *each) { return each->outcome == TestOutcome::Flaked; });

        // A pull request's next commit may mend it, and its next run has another base.
        const RunTests &run = m_runs[size_t(results.front()->run)];
        if (!run.testedBranch.isEmpty() && (worst == TestOutcome::Failed || !m_course.streaks.empty()))
            followStreak(run, results, worst == TestOutcome::Failed);
    }

    TestCourse finish() &&
    {
        for (const auto &[track, streak] : m_course.streaks)
            count(track, streak);
        for (const auto &streaks : std::views::values(m_shortStreaks))
            std::ranges::copy(streaks.flakes(), std::back_inserter(m_course.flakes));
        return std::move(m_course);
    }

private:
    void count(const std::pair<QString, QString> &track, const TestCourse::Streak &streak)
    {
        if (streak.isWatched)
            m_shortStreaks[track].add(streak.runs, streak.failures, [](const TestResult *each) {
                return QString::number(each->failure->causeKeys.value(0));
            });
    }

    void followStreak(const RunTests &run, std::span<const TestResult *const> results, bool fails)
    {
        const std::pair track(run.run.workflowId, run.testedBranch);
        if (!fails && !m_course.streaks.contains(track))
            return;
        TestCourse::Streak &streak = m_course.streaks[track];
        // A push may not run what the night does, unless a report says so.
        const bool isScheduled = run.trigger == Trigger::Schedule;
        for (const TestResult *result : results) {
            const auto standing = streak.standing.find(result->configuration);
            if (standing != streak.standing.end() && (isScheduled || !standing->second || result->report != 0))
                streak.standing.erase(standing);
        }
        for (const TestResult *result : results) {
            if (result->outcome == TestOutcome::Failed) {
                streak.standing[result->configuration] = isScheduled;
                streak.failures.push_back(result);
            }
        }
        streak.runs += int(fails);
        streak.isWatched = run.isWatched;
        if (!streak.standing.empty())
            return;

        if (streak.isWatched)
            m_course.lastStreakRuns = streak.runs;
        const RunTests &last = m_runs[size_t(streak.failures.back()->run)];
        if (streak.runs <= longestShortStreak && last.commit == run.commit && last.trigger == run.trigger)
            m_course.flakes.insert(m_course.flakes.end(), streak.failures.begin(), streak.failures.end());
        count(track, streak);
        m_course.streaks.erase(track);
    }

    const std::vector<RunTests> &m_runs;
    TestCourse m_course;
    std::map<std::pair<QString, QString>, ShortStreaks<const TestResult *>> m_shortStreaks;
};

} // namespace

TestCourse TestCourse::of(const TestLedger &ledger, std::span<const TestResult> results)
{
    const std::vector<const TestResult *> telling = tellingResults(ledger, results);
    CourseFollower follower(ledger);
    for (auto first = telling.begin(); first != telling.end();) {
        const auto end =
            std::find_if(first, telling.end(), [&](const TestResult *each) { return each->run != (*first)->run; });
        follower.takeRun({first, end});
        first = end;
    }
    return std::move(follower).finish();
}

ProblemEvidence TestCourse::evidence() const
{
    // One that was deleted or is skipped since has not recovered.
    const bool hasPassedSince = std::ranges::none_of(std::views::values(streaks), &Streak::isWatched);
    return {.hasFlaked = !flakes.empty(),
            .runs = int(runs.size()),
            .failedRuns = failedRuns,
            .cleanRuns = hasPassedSince ? cleanRuns : 0,
            .lastStreakRuns = lastStreakRuns};
}

} // namespace runboard
