#include "models/index/index.h"
#include "models/monitor/syncenvironment.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/registry.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/sync/projectsync.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/support/busyproject.h"
#include "tests/support/fakegithub.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace runboard::bench {
namespace {

/// As many as a sweep lists again.
constexpr qint64 runsOnServer = 3200;

double runProbe(const QString &what, const QTemporaryDir &folder, const test::FakeGitHub &server)
{
    return timeToRun(QCoreApplication::applicationFilePath(), {u"probe"_s, what, folder.path()},
                     environmentFor(server));
}

void measureIndexing(const DataDirectory &directory, ProjectId id, qint64 jobs)
{
    QDir(QFileInfo(directory.indexFile()).path()).removeRecursively();
    const double rebuilding = millisecondsOf([&] { surely(Index(directory).complete(id)); });
    std::printf("  %-44s %8.0f jobs a second\n", "rebuilding the index", double(jobs) * 1000 / rebuilding);
    std::printf("  %-44s %8lld + %lld bytes\n", "store and index, a job",
                QFileInfo(directory.storeFile()).size() / jobs, QFileInfo(directory.indexFile()).size() / jobs);
}

double startWith(int projects)
{
    const test::BusyProject history{200, systemTime()};
    const test::FakeGitHub server{std::vector<Run>()};
    const std::unique_ptr<QTemporaryDir> folder = storeFolder();
    const DataDirectory directory(folder->path(), vocabularyOf);
    Database database = surely(directory.openStore());
    for (int number = 0; number < projects; ++number) {
        Project project = surely(parseAddress(server.address() + QString::number(number), {})).project;
        project.remoteId = QString::number(number);
        project.defaultBranch = u"main"_s;
        project.id = surely(store::addProject(database, project));
        storeHistory(database, project, history);
        surely(Index(directory).complete(project.id));
    }
    return medianOf([&] { return runProbe(u"start"_s, *folder, server); });
}

enum class Idling { Measured, LeftOut };

void measureStore(qint64 runCount, Idling idling)
{
    const test::BusyProject history{runCount, systemTime()};
    test::FakeGitHub server(history.runs(runCount - runsOnServer, runCount));
    server->hourlyLimit = 0;
    server->codeHost.pulls = history.pulls();
    server->codeHost.mostListed = 100;

    const std::unique_ptr<QTemporaryDir> folder = storeFolder();
    const DataDirectory directory(folder->path(), vocabularyOf);
    Network network;
    const ProjectSync sync(syncEnvironment(directory, network), {test::FakeGitHub::token}, {});
    const Project project = surely(sync.add(surely(parseAddress(server.address(), {})).project));
    qint64 jobs = 0;
    {
        Database database = surely(directory.openStore());
        jobs = storeHistory(database, project, history);
    }
    if (const SyncReport report = sync.sync(project.id, {}); !report.problems.empty())
        qFatal("%s", qPrintable(report.problems.front().message));
    std::printf("The window, on %lld runs and %lld jobs\n", runCount, jobs);
    measureIndexing(directory, project.id, jobs);

    const auto measure = [&](const QString &what) { return runProbe(what, *folder, server); };
    const double empty =
        medianOf([&] { return timeToRun(QString::fromUtf8(RUNBOARD_EMPTY_WINDOW), {}, environmentFor(server)); });
    const auto print = [empty](const char *name, double time) {
        std::printf("  %-44s %8.0f ms, %.1f E\n", name, time, time / empty);
    };
    print("start of the empty window", empty);
    print("start to the Overview with all its findings", medianOf([&] { return measure(u"start"_s); }));
    print("runboard status", medianOf([&] {
              QProcess status;
              return millisecondsOf([&] {
                  status.start(QString::fromUtf8(RUNBOARD_PROGRAM), {u"--data-dir"_s, folder->path(), u"status"_s});
                  status.waitForFinished(-1);
              });
          }));
    measure(u"pages"_s);
    if (idling == Idling::Measured)
        measure(u"polls"_s);

    server.server().setLatency(80ms, 500us);
    qint64 last = runCount;
    for (const QString &page : {u"overview"_s, u"runs"_s, u"matrix"_s}) {
        for (const Run &run : history.runs(last + 1, last + 100))
            server->runs.push_back(run);
        last += 100;
        measure(page);
    }
}

} // namespace

void window()
{
    measureStore(20'000, Idling::Measured);
}

void hugeWindow()
{
    measureStore(200'000, Idling::LeftOut);
}

void manyProjects()
{
    const double few = startWith(20);
    const double many = startWith(200);
    std::printf(
        "Start to the Overview, with 200 runs a project\n  20 projects %.0f ms, 200 projects %.0f ms: %.1f times\n",
        few, many, many / few);
}

} // namespace runboard::bench
