#include "tests/benchmarks/benchmarks.h"

#include "models/index/index.h"
#include "models/providers/registry.h"
#include "models/store/datadirectory.h"
#include "models/store/excerpts.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"

#include <QFileInfo>
#include <QRandomGenerator>
#include <QTemporaryDir>

namespace runboard::bench {

namespace {

constexpr int failingRunCount = 10'000;
constexpr int failuresInARun = 10;

/// Sixty lines, as many as a real excerpt has. A few errors are frequent, and most are rare.
QByteArray generatedExcerpt(QRandomGenerator &dice)
{
    const QByteArray test = "test_case_" + QByteArray::number(dice.bounded(1 + dice.bounded(1 + dice.bounded(20'000))));
    QByteArray lines = "##[group]Run pytest\n##[endgroup]\n";
    for (int line = 0; line < 55; ++line)
        lines += "tests/test_part" + QByteArray::number(dice.bounded(300)) + ".py::test_other_"
            + QByteArray::number(dice.bounded(20'000)) + " PASSED [ 40%]\n";
    return lines + "FAILED tests/test_core.py::" + test + " - AssertionError: expected 4, got "
        + QByteArray::number(dice.bounded(100)) + (dice.bounded(1000) == 0 ? "\nOSError: No space left on device" : "")
        + "\n##[error]Process completed with exit code 1.\n";
}

ProjectId storeFailures(const DataDirectory &directory, Time now)
{
    Database database = surely(directory.openStore());
    const ProjectId id = surely(store::addProject(
        database, {.provider = u"github"_s, .remoteId = u"1"_s, .name = u"acme/app"_s, .defaultBranch = u"main"_s}));
    QRandomGenerator dice(1);
    std::vector<Job> jobs;
    for (int shard = 1; shard <= failuresInARun; ++shard)
        jobs.push_back(test::job(u"test (%1)"_s.arg(shard), test::failed));
    for (int first = 0; first < failingRunCount; first += 200) {
        std::vector<Run> runs;
        std::vector<store::Excerpt> excerpts;
        for (int number = first + 1; number <= first + 200; ++number) {
            for (const Run &run = runs.emplace_back(test::run(number, jobs, now - 1h * (failingRunCount + 1 - number)));
                 const Job &job : run.jobs)
                excerpts.push_back({{run.id, job.id}, job.started, StoredLog::State::Read, generatedExcerpt(dice)});
        }
        surely(store::saveRuns(database, id, runs));
        surely(store::saveDetails(database, id, runs));
        surely(store::saveExcerpts(database, id, excerpts));
    }
    return id;
}

} // namespace

void errors()
{
    const std::unique_ptr<QTemporaryDir> folder = storeFolder();
    const DataDirectory directory(folder->path(), vocabularyOf);
    const Time now = systemTime();
    const ProjectId id = storeFailures(directory, now);
    Index index(directory);
    constexpr int failures = failingRunCount * failuresInARun;
    const double indexing = millisecondsOf([&] { surely(index.complete(id)); });
    std::printf(
        "Errors, with %d failures\n  indexing %.0f failures a second; store and index %lld + %lld bytes a failure\n",
        failures, failures * 1000 / indexing, QFileInfo(directory.storeFile()).size() / failures,
        QFileInfo(directory.indexFile()).size() / failures);

    const test::FakeGitHub server;
    const double empty =
        medianOf([&] { return timeToRun(QString::fromUtf8(RUNBOARD_EMPTY_WINDOW), {}, environmentFor(server)); });
    const ScopePtr scope = surely(index.scope(id, {.since = now - Days(28)}, now));
    for (const ErrorChoice &choice : std::initializer_list<ErrorChoice>{{{}, false, 40},
                                                                        {{}, true, 40},
                                                                        {u"no space left"_s, true, 40},
                                                                        {u"test_case_1234"_s, true, 40},
                                                                        {u"AssertionError"_s, true, 40}}) {
        ErrorList list;
        const double time =
            medianOf([&] { return millisecondsOf([&] { list = surely(index.errors({scope}, choice)); }); });
        std::printf("  %-16s %-12s %6d failures, %5d errors %6.0f ms, %.1f E\n", qPrintable(choice.search),
                    choice.allHistory ? "all history" : "28 days", list.failedJobs, list.errorCount, time,
                    time / empty);
    }
}

} // namespace runboard::bench
