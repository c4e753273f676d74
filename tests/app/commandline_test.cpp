#include "models/topics/output/place.h"
#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include "models/topics/topics.h"
#include "tests/support/needs.h"
#include <QImage>

namespace runboard::test {

class CommandLineTest : public QObject
{
    Q_OBJECT

private slots:
    void addsSyncsReportsAndRemoves()
    {
        Run hostile = run(1,
                          {job(u"t (linux, gcc)"_s, cancelled, {u"The run was canceled by @ana."_s}),
                           job(u"t (macos, gcc)"_s, failed, {u"\x1b[2Jboom\u009b"_s})},
                          systemTime() - 1h);
        hostile.branch = u"a&b=ü"_s;
        FakeGitHub github({hostile});
        Program runboard;
        runboard.useToken(github.host(), FakeGitHub::token);

        VERIFY_CONTAINS(runboard({u"add"_s, github.address().toUpper() + u'/'}).messages,
                        u"token from GH_ENTERPRISE_TOKEN");
        const Program::Exit sync = runboard({u"sync"_s, u"ACME/app"_s});
        QVERIFY2(sync.status == 0 && sync.output.isEmpty(), qPrintable(sync.messages));
        VERIFY_CONTAINS(runboard({u"list"_s}).output, u"acme/app");

        const Json project = runboard.report({u"--branch"_s, hostile.branch, u"--workflow"_s, u"ci.yml"_s});
        const Json job = project["runs"].items().at(0)["jobs"].items().at(0);
        QCOMPARE(job["axes"]["os"].text(), u"linux");
        QCOMPARE(job["cancellation"]["by"].text(), u"ana");
        QCOMPARE(project["cancellations"].items().at(0)["runner_s"].integer(), 60);
        for (const QString &format : {u"text"_s, u"json"_s}) {
            const QString report = runboard({u"report"_s, u"--run"_s, u"1"_s, u"--format"_s, format}).output;
            QVERIFY(report.contains(u"boom") && !report.contains(u'\x1b') && !report.contains(QChar(0x9b)));
        }

        QCOMPARE(runboard({u"report"_s, u"--output"_s, runboard.path(u"out.JSON"_s)}).status, 0);
        QVERIFY(Json::parse(contentsOf(runboard.path(u"out.JSON"_s))));
        QCOMPARE(runboard({u"remove"_s, github.address()}).status, 0);
        QCOMPARE(runboard({u"list"_s}).output, QString());
    }

    void badUsageNamesTheCause_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("frobnicate") << u"neither a command"_s;
        QTest::newRow("stauts") << u"Did you mean “status”?"_s;
        QTest::newRow("SYNC acme/app") << u"Did you mean “sync”?"_s;
        QTest::newRow("report --brnach main") << u"Did you mean “--branch”? See runboard report --help."_s;
        QTest::newRow("report --branch") << u"Missing value"_s;
        QTest::newRow("add") << u"needs a project"_s;
        QTest::newRow("add nonsense") << u"owner/repo"_s;
        QTest::newRow("sync --since 01/02/2026") << u"year first"_s;
        QTest::newRow("sync acme/unknown") << u"not among your projects"_s;
        QTest::newRow("list --branch main") << u"does not take --branch"_s;
        QTest::newRow("report --format doc") << u"text, json"_s;
        QTest::newRow("report --demo --workflow Nope") << u"no workflow “Nope”"_s;
        QTest::newRow("report --demo --run 99999") << u"99999"_s;
        QTest::newRow("--page nowhere") << u"matrix"_s;
        if (isWindows())
            return;
        QTest::newRow("report --demo --output /dev/null/report") << u"Cannot write"_s;
        QTest::newRow("list --data-dir /dev/null/data") << u"--data-dir"_s;
        QTest::newRow("--demo") << u"no display"_s;
    }

    void badUsageNamesTheCause()
    {
        QFETCH(QString, cause);
        const Program::Exit exit = Program()(QString::fromUtf8(QTest::currentDataTag()).split(u' '));
        VERIFY_CONTAINS(exit.messages, cause);
        QCOMPARE(exit.status, 2);
    }

    void serverTroubleSaysWhatToDo()
    {
        std::optional<FakeGitHub> github(std::in_place);
        const QString address = github->address();
        Program runboard;
        Program::Exit exit = runboard({u"add"_s, address + u"-typo"_s});
        QVERIFY2(exit.status == 2 && exit.messages.contains(u"Check the spelling"), qPrintable(exit.messages));
        QCOMPARE(runboard({u"add"_s, address}).status, 0);

        runboard.useToken(github->host(), "revoked");
        exit = runboard({u"sync"_s});
        QVERIFY2(exit.status == 3 && exit.messages.contains(u"rejected the token from GH_ENTERPRISE_TOKEN"),
                 qPrintable(exit.messages));
        github.reset();
        exit = runboard({u"sync"_s});
        QVERIFY2(exit.status == 3 && exit.messages.contains(u"Cannot reach"), qPrintable(exit.messages));
    }

    void theSampleStaysApartAndSitsForAScreenshot()
    {
        const Program runboard;
        const Json sample = runboard.report({u"--demo"_s});
        QVERIFY(sample["cancellations"].items().size() >= 5 && sample["deprecations"].items().size() >= 4);
        QVERIFY(sample["runs"].items().at(0)["created"].time() > systemTime() - 1h);
        QCOMPARE(runboard({u"list"_s}).output, QString());

        for (const QString &page : {pageNames().first(), pageNames().last()}) {
            const QString file = runboard.path(page + u".png"_s);
            QCOMPARE(
                runboard({u"--demo"_s, u"--page"_s, page, u"--size"_s, u"1100x700"_s, u"--screenshot"_s, file}).status,
                0);
            QCOMPARE(QImage(file).size(), QSize(1100, 700));
        }
    }

    void statusTellsBrokenFromHealthyFromUnknown()
    {
        FakeGitHub github({run(1, {job(u"a"_s)}, systemTime() - 2h)});
        Program runboard;
        runboard.useToken(github.host(), FakeGitHub::token);
        const auto statusAfter = [&](const QStringList &command) {
            runboard(command);
            return runboard({u"status"_s});
        };
        QCOMPARE(statusAfter({u"add"_s, github.address()}).status, 3);
        QCOMPARE(statusAfter({u"sync"_s}).status, 0);
        github->faults = {{u"."_s, {401}, 1}};
        QCOMPARE(statusAfter({u"sync"_s}).status, 3);

        github->runs.push_back(run(2, {job(u"a"_s, failed, {u"boom"_s})}, systemTime() - 1h));
        const Program::Exit broken = statusAfter({u"sync"_s});
        QCOMPARE(broken.status, 1);
        VERIFY_CONTAINS(broken.output, u"a fails: boom");
        VERIFY_CONTAINS(runboard.report()["findings"].items().at(0)["text"].text(), u"a fails: boom");
    }

    void helpAndVersion()
    {
        VERIFY_CONTAINS(Program()({u"--help"_s}).output, u"runboard report");
        const QString ofSync = Program()({u"sync"_s, u"--help"_s}).output;
        QVERIFY(ofSync.contains(u"--since DATE") && !ofSync.contains(u"runboard report"));
        QCOMPARE(Program()({u"help"_s, u"sync"_s}).output, ofSync);
        QCOMPARE(Program()({u"--version"_s}).output, QString::fromUtf8("Runboard " RUNBOARD_VERSION "\n"));
    }
};

RUNBOARD_TEST(CommandLineTest)

} // namespace runboard::test

#include "commandline_test.moc"
