#include "models/analysis/tests/testdetail.h"

#include "models/domain/base/text.h"

#include <ranges>

namespace runboard {

namespace {

constexpr size_t mostFailuresListed = 200;
constexpr size_t mostDurationsInARow = 20;
constexpr size_t mostDurationsInAll = 200;

void addTestRows(TestDetail &detail, const TestLedger &ledger, std::span<const TestResult> results)
{
    std::vector<int> runs;
    std::ranges::transform(results, std::back_inserter(runs), &TestResult::run);
    std::ranges::sort(runs);
    runs.erase(std::ranges::unique(runs).begin(), runs.end());
    const auto count = int(runs.size());
    detail.runsInATile = std::max(1, (count + TestDetail::mostTiles - 1) / TestDetail::mostTiles);
    const int tiles = (count + detail.runsInATile - 1) / detail.runsInATile;

    for (int previous = -1; const TestResult &result : results) {
        if (std::exchange(previous, result.configuration) != result.configuration) {
            const TestLedger::Configuration &configuration = ledger.configurations()[size_t(result.configuration)];
            detail.rows.push_back(
                {configuration.workflow, configuration.name, QList<TestOutcome>(tiles, TestOutcome::None)});
        }
        TestDetail::Row &row = detail.rows.back();
        const auto laterRuns = int(runs.end() - std::ranges::upper_bound(runs, result.run));
        TestOutcome &tile = row.tiles[tiles - 1 - laterRuns / detail.runsInATile];
        tile = std::min(tile, result.outcome);
        ++row.results;
        row.failures += int(result.failure != nullptr);
        if (result.report != 0)
            row.reports.push_back(result.report);
    }
    for (TestDetail::Row &row : detail.rows) {
        const size_t kept = std::min(
            row.reports.size(), std::clamp<size_t>(mostDurationsInAll / detail.rows.size(), 3, mostDurationsInARow));
        row.reports.erase(row.reports.begin(), row.reports.end() - std::ptrdiff_t(kept));
    }
    std::ranges::stable_sort(detail.rows, [](const TestDetail::Row &left, const TestDetail::Row &right) {
        return left.failures != right.failures ? left.failures > right.failures
                                               : naturalLess(left.configuration, right.configuration);
    });
}

} // namespace

TestDetail TestDetail::of(const TestLedger &ledger, TestSummary summary, std::vector<TestResult> results)
{
    TestDetail detail{std::move(summary)};
    std::erase_if(results, [&](const TestResult &result) { return !ledger.runs()[size_t(result.run)].isInView; });
    addTestRows(detail, ledger, results);

    std::erase_if(results, [](const TestResult &result) { return !result.failure; });
    std::ranges::stable_sort(results, std::greater(), &TestResult::run);
    QHash<quint64, size_t> places;
    for (const TestResult &result : results) {
        const RunTests &run = ledger.runs()[size_t(result.run)];
        if (detail.failures.size() < mostFailuresListed)
            detail.failures.push_back({run.run, result.execution->id, ledger.jobName(result.job), run.branch,
                                       run.pullRequest, result.failure->cause, result.outcome == TestOutcome::Flaked});
        const QList<quint64> &keys = result.failure->causeKeys;
        if (keys.isEmpty())
            continue;
        const size_t place = places.value(keys.first(), places.value(keys.last(), detail.causes.size()));
        if (place == detail.causes.size())
            detail.causes.emplace_back(result.failure->cause, 0);
        ++detail.causes[place].second;
        for (const quint64 key : keys)
            places.insert(key, place);
    }
    std::ranges::stable_sort(detail.causes, std::greater(), &std::pair<QString, int>::second);
    return detail;
}

} // namespace runboard
