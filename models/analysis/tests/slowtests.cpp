#include "models/analysis/tests/slowtests.h"

#include "models/analysis/errors/testnames.h"

#include <ranges>
#include <unordered_map>

namespace runboard {

namespace {

constexpr qsizetype runsCompared = 10;
constexpr size_t fewestPassesCompared = 6;
constexpr Milliseconds smallestTestSlowdown = 500ms;

/// The durations of one test in one configuration.
struct Timings
{
    std::array<Milliseconds, runsCompared> values{};
    size_t count = 0;

    std::span<Milliseconds> sorted()
    {
        const std::span own(values.data(), count);
        std::ranges::sort(own);
        return own;
    }
};

/// It must have grown by half, and at most one pass of ten on each side may be out of line.
bool hasSlowed(std::span<const Milliseconds> first, std::span<const Milliseconds> latest)
{
    if (std::min(first.size(), latest.size()) < fewestPassesCompared)
        return false;
    const Milliseconds before = first[(first.size() - 1) / 2];
    return latest[(latest.size() - 1) / 2] - before >= std::max(before / 2, smallestTestSlowdown)
        && latest[latest.size() / runsCompared] > first[first.size() - 1 - first.size() / runsCompared];
}

/// `reports` are of one configuration, oldest first.
void timeConfiguration(std::span<const TestResult> reports, const TimingReader &read, const QString &configuration,
                       std::unordered_map<qint64, SlowTest> &tests)
{
    QList<int> runs;
    for (const TestResult &report : reports) {
        if (runs.isEmpty() || runs.last() != report.run)
            runs.append(report.run);
    }
    const qsizetype earlyRuns =
        runs.size() < 2 * qsizetype(fewestPassesCompared) ? 0 : std::min(runsCompared, runs.size() / 2);
    const int firstLateRun = runs[std::max(earlyRuns, runs.size() - runsCompared)];
    std::vector<qint64> ids;
    size_t earlyReports = 0;
    for (const TestResult &report : reports) {
        const bool isEarly = report.run < runs[earlyRuns];
        if (isEarly || report.run >= firstLateRun)
            ids.push_back(report.report);
        earlyReports += size_t(isEarly);
    }

    std::unordered_map<qint64, std::pair<Timings, Timings>> timings;
    read(ids, [&](size_t report, qint64 test, Milliseconds duration) {
        auto &[first, latest] = timings[test];
        if (Timings &side = report < earlyReports ? first : latest; side.count < side.values.size())
            side.values[side.count++] = duration;
    });
    for (auto &[id, sides] : timings) {
        const std::span<const Milliseconds> first = sides.first.sorted();
        const std::span<const Milliseconds> latest = sides.second.sorted();
        if (latest.empty())
            continue;
        const SlowTest test{.configuration = configuration,
                            .median = latest[(latest.size() - 1) / 2],
                            .passes = int(latest.size()),
                            .before =
                                hasSlowed(first, latest) ? std::optional(first[(first.size() - 1) / 2]) : std::nullopt};
        if (const auto [known, isNew] = tests.try_emplace(id, test); test.ranksBefore(known->second))
            known->second = test;
    }
}

} // namespace

bool SlowTest::ranksBefore(const SlowTest &other) const
{
    const auto weight = [](const SlowTest &test) {
        return std::pair(test.before.has_value(), test.median - test.before.value_or(0ms));
    };
    return weight(*this) > weight(other);
}

std::vector<SlowTest> slowTestsIn(const TestLedger &ledger, const TestCatalogue &catalogue, const TimingReader &read,
                                  const QStringList &words, size_t most)
{
    std::map<int, std::vector<TestResult>> byConfiguration;
    for (const TestResult &report : ledger.reports()) {
        if (ledger.runs()[size_t(report.run)].isInView)
            byConfiguration[report.configuration].push_back(report);
    }
    std::unordered_map<qint64, SlowTest> byId;
    for (const auto &[configuration, reports] : byConfiguration)
        timeConfiguration(reports, read, ledger.configurations()[size_t(configuration)].name, byId);

    std::vector<std::pair<qint64, SlowTest *>> ranked;
    ranked.reserve(byId.size());
    for (auto &[id, test] : byId)
        ranked.emplace_back(id, &test);
    std::ranges::sort(ranked, [](const auto &left, const auto &right) {
        return left.second->ranksBefore(*right.second)
            || (!right.second->ranksBefore(*left.second) && left.first < right.first);
    });
    std::vector<SlowTest> tests;
    for (auto each = ranked.begin(); each != ranked.end() && tests.size() < most; ++each) {
        SlowTest &test = *each->second;
        test.name = catalogue.nameOf(each->first);
        test.key = testKey(test.name);
        if (matchesTest(test.key, words))
            tests.push_back(std::move(test));
    }
    return tests;
}

Milliseconds medianOf(std::vector<Milliseconds> durations)
{
    std::ranges::sort(durations);
    return durations.at((durations.size() - 1) / 2);
}

} // namespace runboard
