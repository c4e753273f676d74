#include "models/monitor/monitor.h"
#include "models/monitor/syncenvironment.h"
#include "models/net/call.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/registry.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/support/busyproject.h"
#include "tests/support/fakegithub.h"
#include "views/window/shell/mainwindow.h"

#include "models/net/hostgate.h"
#include <QProcess>
#include <QSaveFile>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <semaphore>

namespace runboard::bench {
namespace {

using test::FakeGitHub;

constexpr int syncedRuns = 60;

struct Cost
{
    qsizetype requests = 0;
    double milliseconds = 0;
};

Cost costOf(FakeGitHub &server, const std::function<void()> &work)
{
    server.resetCounts();
    const double time = millisecondsOf(work);
    return {server->requests.size(), time};
}

/// What runs gh against the server, and gives its output.
std::function<QString(const QString &)> ghFor(FakeGitHub &server, const QTemporaryDir &folder)
{
    QSaveFile configuration(folder.filePath(u"config.yml"_s));
    if (!configuration.open(QIODevice::WriteOnly))
        qFatal("No temporary file");
    configuration.write(
        "version: \"1\"\nhttp_unix_socket: " + server.server().listenOn(folder.filePath(u"socket"_s)).toUtf8() + '\n');
    configuration.commit();
    QProcessEnvironment environment = environmentFor(server);
    environment.insert(u"GH_HOST"_s, u"git.example"_s);
    environment.insert(u"GH_REPO"_s, u"git.example/acme/app"_s);
    for (const QString &name : {u"GH_CONFIG_DIR"_s, u"XDG_STATE_HOME"_s, u"XDG_CACHE_HOME"_s})
        environment.insert(name, folder.path());
    for (const QString &name : {u"GH_NO_UPDATE_NOTIFIER"_s, u"DO_NOT_TRACK"_s})
        environment.insert(name, u"1"_s);
    environment.insert(u"GH_TELEMETRY"_s, u"false"_s);

    return [environment](const QString &arguments) {
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(u"gh"_s, arguments.split(u' '));
        if (!process.waitForFinished(-1) || process.exitCode() != 0)
            qFatal("gh failed: %s", process.readAllStandardError().constData());
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    };
}

/// `gh run list`, then `gh run view` for each run in 8 processes.
void syncWithGh(FakeGitHub &server, const QTemporaryDir &folder)
{
    const auto gh = ghFor(server, folder);
    std::printf("  %s\n", qPrintable(gh(u"--version"_s).section(u'\n', 0, 0)));
    const QStringList ids =
        gh(u"run list --limit %1 --json databaseId --jq .[].databaseId"_s.arg(syncedRuns)).split(u'\n');
    std::counting_semaphore<8> processes(8);
    const auto views = inParallel(ids, [&](const QString &id) {
        processes.acquire();
        const auto release = qScopeGuard([&] { processes.release(); });
        return gh(u"run view "_s + id);
    });
    if (views.size() != syncedRuns || !views.front().contains(u"Node.js 20"))
        qFatal("gh did not show the annotations");
}

/// From adding the project in a window until it has runs to show.
double timeToFirstRows(FakeGitHub &server)
{
    const QTemporaryDir folder;
    Network network;
    Keychain keychain;
    Tokens tokens(keychain, environmentFor(server));
    Monitor monitor(syncEnvironment({folder.path(), vocabularyOf}, network), tokens);
    Session session(monitor);
    MainWindow window(session);
    window.show();
    waitUntil([&] { return session.isSettled(); });
    return millisecondsOf([&] {
        session.editor().add(surely(parseAddress(server.address(), {})).project, {FakeGitHub::token}, &window,
                             [](const Result<Project> &) {});
        waitUntil([&] { return session.scope() && session.scope()->runCount() > 0 && showsItsAnswer(window); });
        window.repaint();
    });
}

} // namespace

void push()
{
    const test::BusyProject history{syncedRuns, systemTime() - 1h};
    std::vector<Run> runs = history.runs(1, syncedRuns);
    const Run base =
        *std::ranges::find_if(std::views::reverse(runs), [](const Run &run) { return run.testedBranch() == u"main"; });
    const PullRequest pull = test::pullRequest(9000, QString(40, u'f'), base.commit, systemTime() - 30min);
    std::vector<Job> jobs = base.jobs;
    for (size_t place = 0; place < jobs.size(); ++place)
        jobs[place] =
            test::job(jobs[place].name, place < 3 ? test::failed : test::passed, {u"Node.js 20 is deprecated"_s});
    const Run own = test::runOf(pull, test::run(syncedRuns + 1, jobs, systemTime() - 20min));
    FakeGitHub server(std::move(runs));
    server->codeHost.pulls = {pull};
    for (const Job &job : own.jobs)
        server->downloads[qint64(job.id)] = QByteArray("compiling\n").repeated(20'000)
            + "FAILED t.py::test_sum - assert 1 == 2\n##[error]Process completed with exit code 1.\n";

    const QTemporaryDir folder;
    const auto runboard = [&](const QString &data, const QStringList &arguments) {
        QProcess process;
        process.setProcessEnvironment(environmentFor(server));
        process.start(QString::fromUtf8(RUNBOARD_PROGRAM),
                      QStringList{u"--data-dir"_s, folder.filePath(data)} + arguments);
        if (!process.waitForFinished(-1)
            || (arguments.first() == u"wait" && !process.readAllStandardOutput().contains("pytest t.py::test_sum")))
            qFatal("No answer: %s", process.readAllStandardError().constData());
    };
    runboard(u"synced"_s, {u"add"_s, server.address()});
    runboard(u"synced"_s, {u"sync"_s});
    server->runs.push_back(own);
    server.server().setLatency(80ms, 500us);

    std::printf(
        "The first answer on a pull request in which 3 of %zu jobs failed, at 80 ms a reply and 0.5 ms an object\n",
        jobs.size());
    for (const QString &data : {u"empty"_s, u"synced"_s}) {
        const Cost ours =
            costOf(server, [&] { runboard(data, {u"wait"_s, server.address(), u"--pull"_s, u"9000"_s}); });
        std::printf("  runboard wait, %-7s %5lld requests  %8.0f ms\n", qPrintable(data), ours.requests,
                    ours.milliseconds);
    }
    if (QStandardPaths::findExecutable(u"gh"_s).isEmpty()) {
        std::printf("  gh: skipped, as it is not installed\n");
        return;
    }
    const auto gh = ghFor(server, folder);
    const Cost theirs = costOf(server, [&] {
        gh(u"run view "_s + gh(u"run list --limit 1 --json databaseId --jq .[].databaseId --branch "_s + pull.branch));
    });
    std::printf("  gh run list and view   %5lld requests  %8.0f ms\n", theirs.requests, theirs.milliseconds);
}

void sync()
{
    const test::BusyProject history{syncedRuns, systemTime()};
    std::vector<Run> runs = history.runs(1, syncedRuns);
    FakeGitHub server(std::move(runs));
    server->codeHost.pulls = history.pulls();
    server.server().setLatency(80ms, 500us);
    std::printf("A sync of 60 runs of 50 annotated jobs, at 80 ms a reply and 0.5 ms an object\n");

    const QTemporaryDir folder;
    const auto runboard = [&](const QStringList &arguments) {
        timeToRun(QString::fromUtf8(RUNBOARD_PROGRAM),
                  QStringList{u"--data-dir"_s, folder.filePath(u"data"_s)} + arguments, environmentFor(server));
    };
    const Cost ours = costOf(server, [&] {
        // gh fetches no logs or artifacts either.
        runboard({u"add"_s, server.address(), u"--downloads"_s, u"none"_s});
        runboard({u"sync"_s});
    });
    std::printf("  runboard add and sync  %5lld requests  %8.0f ms\n", ours.requests, ours.milliseconds);
    const Cost poll = costOf(server, [&] { runboard({u"sync"_s}); });
    std::printf("  a poll, nothing new    %5lld requests, %d of the quota, %lld by GraphQL\n", poll.requests,
                server->quotaUsed, server->count(u"graphql"_s));

    if (QStandardPaths::findExecutable(u"gh"_s).isEmpty()) {
        std::printf("  gh: skipped, as it is not installed\n");
    } else {
        const Cost theirs = costOf(server, [&] { syncWithGh(server, folder); });
        std::printf(
            "  gh                     %5lld requests  %8.0f ms\n  %.1f times fewer requests, %.1f times faster\n",
            theirs.requests, theirs.milliseconds, double(theirs.requests) / double(ours.requests),
            theirs.milliseconds / ours.milliseconds);
    }

    std::printf("  from adding to the first rows  %.0f ms", timeToFirstRows(server));
    server.server().setLatency(1s);
    std::printf("; at 1 s a reply, %.1f round trips\n", timeToFirstRows(server) / 1000);
}

} // namespace runboard::bench
