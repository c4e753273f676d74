#include "tests/benchmarks/benchmarks.h"

#include "models/index/index.h"
#include "models/providers/registry.h"
#include "models/store/datadirectory.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/store/testresults.h"
#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"

#include <QFileInfo>
#include <QRandomGenerator>
#include <QTemporaryDir>

#include <cmath>

namespace runboard::bench {

namespace {

constexpr int testCount = 20'000;
constexpr int shardCount = 10;
constexpr int flakyTestCount = 200;
constexpr int runsBetweenShuffles = 10;

QString generatedTestName(int test)
{
    return u"test.test_module%1.TestPart%2 › test_case_%3_float32"_s.arg(test / 200).arg(test / 20).arg(test);
}

/// All within 28 days. Durations span 1 ms to a minute and vary by a fifth, and the shards are dealt anew now and then.
ProjectId storeTestResults(const DataDirectory &directory, int runCount, Time now)
{
    Database database = surely(directory.openStore());
    const ProjectId id = surely(store::addProject(
        database, {.provider = u"github"_s, .remoteId = u"1"_s, .name = u"acme/app"_s, .defaultBranch = u"main"_s}));
    QRandomGenerator dice(1);
    std::vector<std::pair<TestCase, int>> tests(testCount);
    for (int number = 0; auto &[test, shard] : tests)
        test = {.name = generatedTestName(number++), .duration = Milliseconds(qint64(std::exp(dice.bounded(11.0))))};

    for (int first = 0; first < runCount; first += runsBetweenShuffles) {
        for (auto &[test, shard] : tests)
            shard = dice.bounded(shardCount);
        std::vector<Run> runs;
        std::vector<store::RunReports> reports;
        for (int number = first + 1; number <= first + runsBetweenShuffles; ++number) {
            std::vector<TestReport> own(shardCount);
            for (int place = 0; const auto &[usual, shard] : tests) {
                TestCase &test = own[size_t(shard)].tests.emplace_back(usual);
                test.duration = std::chrono::round<Milliseconds>(*usual.duration * (0.8 + dice.bounded(0.4)));
                if (place++ % (testCount / flakyTestCount) == 0 && dice.bounded(200) == 0)
                    test = {usual.name, TestCase::State::Failed,
                            u"AssertionError: timed out after %1 ms"_s.arg(dice.bounded(9000))};
            }
            std::vector<Job> jobs;
            for (TestReport &report : own) {
                const QString shard = QString::number(jobs.size() + 1);
                report.origin = {.artifactId = shard, .name = u"test-reports-%1-%2"_s.arg(shard).arg(shardCount)};
                jobs.push_back(
                    test::job(u"test (%1, %2)"_s.arg(shard).arg(shardCount),
                              std::ranges::any_of(report.tests, &TestCase::failed) ? test::failed : test::passed));
            }
            reports.emplace_back(
                runs.emplace_back(
                        test::run(number, jobs, now - 1h - Seconds(Days(27)) * (runCount - number) / runCount))
                    .id,
                std::move(own));
        }
        surely(store::saveRuns(database, id, runs));
        surely(store::saveDetails(database, id, runs));
        surely(store::saveTestReports(database, id, reports));
    }
    return id;
}

void measureTests(int runCount, double empty)
{
    const QTemporaryDir folder;
    const DataDirectory directory(folder.path(), vocabularyOf);
    const Time now = systemTime();
    ProjectId id{};
    const double storing = millisecondsOf([&] { id = storeTestResults(directory, runCount, now); });
    const double indexing = millisecondsOf([&] { surely(Index(directory).complete(id)); });
    const double results = double(testCount) * runCount;
    std::printf(
        "Tests, with %.0f results\n  storing %.1f s, indexing %.1f s; store and index %.2f + %.2f bytes a result\n",
        results, storing / 1000, indexing / 1000, double(QFileInfo(directory.storeFile()).size()) / results,
        double(QFileInfo(directory.indexFile()).size()) / results);

    const auto print = [empty](const char *what, double time) {
        std::printf("  %-32s %6.0f ms, %.1f E\n", what, time, time / empty);
    };
    Index index(directory);
    const ScopePtr scope = surely(index.scope(id, {.since = now - Days(28)}, now));
    print("the list, asked for the first time", medianOf([&] {
              Index fresh(directory);
              surely(fresh.state(id));
              return millisecondsOf([&] { surely(fresh.tests({scope}, {.most = 40})); });
          }));
    const auto time = [](const std::function<void()> &work) { return medianOf([&] { return millisecondsOf(work); }); };
    print("the list", time([&] { surely(index.tests({scope}, {.most = 40})); }));
    print("a search", time([&] { surely(index.tests({scope}, {u"case_123"_s, true, 40})); }));
    print("the slowest", time([&] { surely(index.slowTests({scope}, {.most = 40})); }));
    print("one test's history", time([&] { surely(index.test(scope, generatedTestName(testCount / 2))); }));
}

} // namespace

void tests()
{
    const test::FakeGitHub server;
    const double empty =
        medianOf([&] { return timeToRun(QString::fromUtf8(RUNBOARD_EMPTY_WINDOW), {}, environmentFor(server)); });
    std::printf("E = %.0f ms\n", empty);
    for (const int runCount : {200, 2000})
        measureTests(runCount, empty);
}

} // namespace runboard::bench
