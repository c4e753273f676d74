#include "models/index/index.h"
#include "models/providers/address.h"
#include "models/providers/registry.h"
#include "models/store/datadirectory.h"
#include "models/store/projects.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/support/busyproject.h"
#include "tests/support/fakegithub.h"
#include "views/reports/report.h"

#include <QProcess>
#include <sys/resource.h>

namespace runboard::bench {

namespace {

struct CommandTime
{
    double milliseconds = 0;
    double processorSeconds = 0;
};

double processorSecondsOfChildren()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return double(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)
        + double(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

CommandTime timeOfCommand(const QStringList &arguments, const QProcessEnvironment &environment)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setStandardOutputFile(QProcess::nullDevice());
    const double before = processorSecondsOfChildren();
    const double time = millisecondsOf([&] {
        process.start(QString::fromUtf8(RUNBOARD_PROGRAM), arguments);
        process.waitForFinished(-1);
    });
    // The other statuses are verdicts.
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() == 2)
        qFatal("%s failed: %s", qPrintable(arguments.join(u' ')), process.readAllStandardError().constData());
    return {time, processorSecondsOfChildren() - before};
}

QStringList commandLines()
{
    QStringList lines{u"list"_s, u"status"_s,         u"status --format json"_s, u"status --branch main"_s,
                      u"why"_s,  u"report --digest"_s};
    for (const QString &format : reportFormats())
        lines.append(u"report --format "_s + format);
    for (const QString &command : {u"errors"_s, u"tests"_s, u"cost"_s})
        lines << command << command + u" --format json"_s;
    return lines << u"fix"_s;
}

void measureCommands(qint64 runCount)
{
    const test::BusyProject history{runCount, systemTime()};
    const test::FakeGitHub server(history.runs(runCount, runCount));
    const std::unique_ptr<QTemporaryDir> folder = storeFolder();
    const DataDirectory directory(folder->path(), vocabularyOf);
    Database database = surely(directory.openStore());
    Project project = surely(parseAddress(server.address(), {})).project;
    project.remoteId = QString::number(test::wire::repositoryId);
    project.defaultBranch = u"main"_s;
    project.id = surely(store::addProject(database, project));
    const qint64 jobs = storeHistory(database, project, history);
    surely(Index(directory).complete(project.id));

    std::printf("Commands, on %lld runs and %lld jobs\n", runCount, jobs);
    const auto measure = [&](const QString &name, const std::function<QStringList(int)> &argumentsOfTry) {
        std::vector<CommandTime> times(3);
        for (int number = 0; CommandTime & time : times)
            time = timeOfCommand(argumentsOfTry(number++), environmentFor(server));
        std::ranges::sort(times, {}, &CommandTime::milliseconds);
        std::printf("  %-28s %7.0f ms %10.0f jobs a processor-second\n", qPrintable(name), times[1].milliseconds,
                    double(jobs) / times[1].processorSeconds);
    };
    const QStringList own{u"--data-dir"_s, folder->path()};
    for (const QString &line : commandLines())
        measure(line, [&](int) { return line.split(u' ') + own; });
    const QTemporaryDir elsewhere;
    const QString file = elsewhere.filePath(u"history.runboard"_s);
    measure(u"export"_s, [&](int) { return QStringList{u"export"_s, file} + own; });
    measure(u"import"_s, [&](int number) {
        return QStringList{u"import"_s, file, u"--data-dir"_s, elsewhere.filePath(QString::number(number))};
    });
}

} // namespace

void commands()
{
    // All of either lie in the last 28 days.
    measureCommands(40);
    measureCommands(2000);
}

} // namespace runboard::bench
