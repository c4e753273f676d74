#include "models/analysis/tests/testcourse.h"

#include <cmath>
#include <ranges>

namespace runboard {

namespace {

constexpr int longestShortSpell = 2;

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

    // A pass in the merge queue ends no spell if the same commit then fails on the branch.
    const std::vector<RunTests> &runs = ledger.runs();
    std::map<std::pair<quint64, int>, int> lastFailures;
    for (const TestResult *result : telling) {
        if (result->outcome == TestOutcome::Failed && runs[size_t(result->run)].isWatched)
            lastFailures[{runs[size_t(result->run)].commit, result->configuration}] = result->run;
    }
    std::erase_if(telling, [&](const TestResult *result) {
        const RunTests &run = runs[size_t(result->run)];
        if (!run.isQueued || result->failure)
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
        if (!run.testedBranch.isEmpty() && (worst == TestOutcome::Failed || !m_course.spells.empty()))
            followSpell(run, results, worst == TestOutcome::Failed);
    }

    TestCourse finish() &&
    {
        for (const auto &spells : std::views::values(m_shortSpells)) {
            for (const TestCourse::Spell &spell :
                 spells.size() >= 2 ? std::span(spells) : std::span<const TestCourse::Spell>())
                m_course.flakes.insert(m_course.flakes.end(), spell.failures.begin(), spell.failures.end());
        }
        return std::move(m_course);
    }

private:
    void followSpell(const RunTests &run, std::span<const TestResult *const> results, bool fails)
    {
        const std::pair track(run.run.workflowId, run.testedBranch);
        if (!fails && !m_course.spells.contains(track))
            return;
        TestCourse::Spell &spell = m_course.spells[track];
        for (const TestResult *result : results)
            spell.standing.erase(result->configuration);
        for (const TestResult *result : results) {
            if (result->outcome == TestOutcome::Failed) {
                spell.standing.insert(result->configuration);
                spell.failures.push_back(result);
            }
        }
        spell.runs += int(fails);
        spell.isWatched = run.isWatched;
        if (!spell.standing.empty())
            return;

        if (spell.isWatched)
            m_course.lastSpellRuns = spell.runs;
        if (spell.runs <= longestShortSpell && m_runs[size_t(spell.failures.back()->run)].commit == run.commit)
            m_course.flakes.insert(m_course.flakes.end(), spell.failures.begin(), spell.failures.end());
        if (spell.runs <= longestShortSpell && spell.isWatched)
            m_shortSpells[track].push_back(std::move(spell));
        m_course.spells.erase(track);
    }

    const std::vector<RunTests> &m_runs;
    TestCourse m_course;
    std::map<std::pair<QString, QString>, std::vector<TestCourse::Spell>> m_shortSpells;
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

bool TestCourse::hasRecovered() const
{
    if (std::ranges::any_of(std::views::values(spells), &Spell::isWatched) || (flakes.empty() && lastSpellRuns < 2))
        return false;
    // A few failures in a row do not prove that it could not have passed. A flake's last failure is left out, as the
    // stretch was chosen to end with it.
    const double rate = flakes.empty() ? lastSpellRuns / (lastSpellRuns + 1.0)
                                       : (failedRuns - 1) / double(std::ssize(runs) - cleanRuns);
    return std::pow(1 - rate, cleanRuns) < 0.05;
}

} // namespace runboard
