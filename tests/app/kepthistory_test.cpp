#include "tests/support/fakeci.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QProcess>

#include "tests/support/fakegithub.h"
#include <pty.h>
#include <sys/stat.h>

namespace runboard::test {

/// What the real program keeps when a service forgets, and from whom.
class KeptHistoryTest : public QObject
{
    Q_OBJECT

    static std::vector<Run> twoRuns(Time start, const QString &status)
    {
        return {run(1, {job(u"a"_s, status)}, start), run(2, {job(u"a"_s, status)}, start + 1h)};
    }

    static void addAndSync(const Program &program, const QStringList &arguments)
    {
        QCOMPARE(program(QStringList{u"add"_s} + arguments).status, 0);
        QCOMPARE(program({u"sync"_s}).status, 0);
    }

    static Program::Exit onATerminal(const Program &program, const QStringList &arguments, const QByteArray &typed)
    {
        int keyboard = -1;
        int terminal = -1;
        openpty(&keyboard, &terminal, nullptr, nullptr, nullptr);
        QFile screen;
        if (!screen.open(keyboard, QIODevice::ReadWrite | QIODevice::Unbuffered, QFile::AutoCloseHandle))
            qFatal("Cannot open a terminal");
        screen.write(typed);
        QProcess process;
        process.setChildProcessModifier([terminal] {
            dup2(terminal, STDIN_FILENO);
            dup2(terminal, STDERR_FILENO);
        });
        program.start(process, arguments);
        process.waitForFinished();
        close(terminal);
        return {process.exitCode(), {}, QString::fromUtf8(screen.read(4096))};
    }

private slots:
    void stoppedExportLeavesNothing()
    {
        FakeGitHub github({run(1, {job(u"t"_s)})});
        Program program;
        QCOMPARE(program({u"add"_s, github.address(), u"--provider"_s, u"github"_s}).status, 0);
        QCOMPARE(mkfifo(qPrintable(program.path(u"pipe"_s)), 0600), 0);
        QProcess process;
        program.start(process, {u"export"_s, program.path(u"pipe"_s)});
        QTRY_VERIFY(QFile::exists(program.path(u"data/cache/transfer/runboard.sqlite.clean"_s)));
        process.terminate();
        QVERIFY(process.waitForFinished());
        QVERIFY(!QFile::exists(program.path(u"data/cache/transfer"_s)));
    }

    void aRepositoryThatIsMadeAgainKeepsItsEarlierHistory()
    {
        FakeGitHub github(twoRuns(systemTime() - 9h, failed));
        const Program program;
        addAndSync(program, {github.address()});
        ++github->id;
        github->runs = {run(7, {job(u"a"_s)}, systemTime() - 1h)};

        const Program::Exit exit = program({u"sync"_s});
        QCOMPARE(exit.status, 0);
        const QString earlier = QRegularExpression(uR"(acme/app@[\d-]+)"_s).match(exit.messages).captured();
        QCOMPARE(program.report({earlier})["runs"].items().size(), 2);
        QCOMPARE(program.report({u"acme/app"_s})["runs"].items().size(), 1);
        QCOMPARE(program({u"status"_s}).status, 0);
        QCOMPARE(program({u"sync"_s, earlier}).status, 0);
        QCOMPARE(program({u"remove"_s, earlier}).status, 0);
        QCOMPARE(program({u"list"_s}).output.count(u'\n'), 1);
    }

    void aJenkinsJobThatCountsFromOneAgainKeepsItsBuilds()
    {
        FakeCi jenkins(u"jenkins"_s);
        jenkins->runs = twoRuns(systemTime() - 9h, passed);
        const Program program;
        addAndSync(program, {jenkins.address(), u"--provider"_s, u"jenkins"_s});
        jenkins->runs = {run(1, {job(u"a"_s, failed)}, systemTime() - 1h)};
        QCOMPARE(program({u"sync"_s}).status, 0);

        QStringList outcomes;
        for (const Json &each : program.report()["runs"].items())
            outcomes.append(each["outcome"].text());
        QCOMPARE(outcomes.join(u' '), u"failed passed passed");
        QCOMPARE(program({u"status"_s}).status, 1);
    }

    void removeAsksOnATerminal()
    {
        FakeGitHub github(twoRuns(systemTime() - 9h, passed));
        const Program program;
        for (const auto &[options, typed] : {std::pair(QStringList(), "y\n"), std::pair(QStringList{u"--yes"_s}, "")}) {
            addAndSync(program, {github.address()});
            const QStringList remove{u"remove"_s, u"app"_s};
            const Program::Exit declined = onATerminal(program, remove, "\n");
            QCOMPARE(declined.status, 1);
            VERIFY_CONTAINS(declined.messages, u"2 runs and 2 jobs");
            VERIFY_CONTAINS(program({u"list"_s}).output, u"acme/app");
            QCOMPARE(onATerminal(program, remove + options, typed).status, 0);
            QCOMPARE(program({u"list"_s}).output, QString());
        }
    }

    void theDataFolderIsClosedToOthers()
    {
        const QFile::Permissions others = QFile::ReadGroup | QFile::ExeGroup | QFile::ReadOther | QFile::ExeOther;
        const Program program;
        const QString folder = program.path(u"data"_s);
        const auto isOpenAfterUse = [&](const QString &path) {
            QFile::setPermissions(path, QFile::permissions(path) | others);
            program({u"list"_s});
            return QFile::permissions(path).testAnyFlags(others);
        };
        QVERIFY(!isOpenAfterUse(folder));
        QVERIFY(!isOpenAfterUse(folder));

        writeFile(folder + u"/the user's own.txt"_s, "x");
        QVERIFY(isOpenAfterUse(folder));
        QVERIFY(!isOpenAfterUse(folder + u"/runboard.sqlite"_s));
    }
};

RUNBOARD_TEST(KeptHistoryTest)

} // namespace runboard::test

#include "kepthistory_test.moc"
