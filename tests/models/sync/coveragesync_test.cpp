#include "models/providers/codecov/codecov.h"
#include "models/sync/codehost/codehostsync.h"
#include "models/topics/changes/pulltext.h"
#include "models/topics/problems/findingtext.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

#include <QFileInfo>

namespace runboard::test {

class CoverageSyncTest : public QObject
{
    Q_OBJECT

    static CoverageDiff coverageOf(Sandbox &box)
    {
        const PullSummary five = *box.snapshot()->findPull(5);
        return withNotes(five.coverage.value(), five.pull);
    }

    static void configure(Sandbox &box, const CoverageSettings &settings)
    {
        box.project();
        box.editPreferences([&](Preferences &preferences) { preferences.coverage = settings; });
    }

    static ComparisonPtr linesOf(Sandbox &box, const ProjectSync &sync)
    {
        return must(sync.perform(box.project(), [totals = coverageOf(box)](SyncPass &pass, const Call &call) {
            return codehost::compareLines(pass, totals, 5, call);
        }));
    }

private slots:
    void keepsTheArtifactsOfTwoModulesApart()
    {
        CoveredProject box;
        box.github->run(2).artifacts.reset();
        box.github->codeHost.hunks = {{u"mail/src/i.ts"_s, u"@@ -0,0 +1 @@\n+new"_s}};
        upload(box, 2, u"coverage-web"_s, lcov("src/i.ts", "h") + lcov("src/page.ts", "h"));
        upload(box, 2, u"coverage-mail"_s, lcov("src/i.ts", "m") + "SF:src/smtp.ts\nDA:\nDA:1,1\nend_of_record\n");
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(coverageOf(box).head.value().counts, (CoverageCounts{4, 3, 1}));
        QCOMPARE(coverageOf(box).patch.value().counts, (CoverageCounts{1, 0, 1}));
        VERIFY_CONTAINS(coverageOf(box).notes.join(u' '), u"coverage-mail: 1 record was passed over");
    }

    void mergesLegsAndComparesWithTheMergeBase()
    {
        CoveredProject box;
        upload(box, 2, u"build"_s, "never fetched", 1 << 20);
        upload(box, 2, u"coverage-html"_s, "never fetched", qint64(2) << 30);
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/zip"_s), 4);
        QCOMPARE(coverageOf(box).text(), u"80.00% → 50.00% (-30.00%)");
        QVERIFY(coverageOf(box).patch->percent.text() == u"50.00%"
                && coverageOf(box).basis == CoverageDiff::Basis::MergeBase);
        VERIFY_CONTAINS(box.snapshot()->notes().join(u' '), u"coverage-html is past the limit of 50 MB");

        const ComparisonPtr lines = linesOf(box, {box.environment(), box.token, {}});
        QVERIFY(lines->files.at(0).path == u"src/a.c" && lines->files[0].indirect.size() == 1);
        QCOMPARE(lines->files[0].indirect[0].line, 5);

        box.github.resetCounts();
        QVERIFY(box.sync({.thorough = false}).problems.empty());
        QCOMPARE(box.github->quotaUsed + box.github->count(u"graphql"_s), 0);
    }

    void aDamagedLegIsIncompleteAndNamedUntilARerunReplacesIt()
    {
        CoveredProject box;
        box.github->downloads.rbegin()->second.chop(20);
        QVERIFY(box.sync().problems.empty());
        QVERIFY(coverageOf(box).text() == u"incomplete: 1 of 2" && !coverageOf(box).change());
        VERIFY_CONTAINS(coverageOf(box).provenance(), u"in the artifact coverage-windows: line 7");
        upload(box, 2, u"coverage-windows-feedbee"_s, lcov("C:\\ci\\app\\src\\a.c", "hhhhhh"));
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(coverageOf(box).text(), u"80.00% → 100.00% (+20.00%)");
        QVERIFY(coverageOf(box).notes.isEmpty() && coverageOf(box).patch->percent == Percent::of(100));
    }

    void withoutAReportAtTheMergeBaseItTakesTheNearestEarlierOne()
    {
        CoveredProject box;
        const Run unmeasured = run(3, {job(u"test"_s)}, noon - 100min);
        box.github->runs.push_back(unmeasured);
        box.github->runs.push_back(run(4, {job(u"test"_s)}, noon - 80min));
        upload(box, 4, u"coverage-linux"_s, lcov("src/a.c", "mmmmm"));
        box.github->codeHost.mergeBase = unmeasured.commit;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(coverageOf(box).baseCommit, box.github->run(1).commit);
        VERIFY_CONTAINS(coverageOf(box).provenance(), u"the nearest earlier run");
        QVERIFY(!linesOf(box, {box.environment(), box.token, {}})->knowsIndirect);
    }

    void aTagOfMainsCommitLeavesItInTheTrend()
    {
        Sandbox box(history(2, 1));
        box.github->run(2).commit = box.github->run(1).commit;
        box.github->run(2).branch = u"linux"_s;
        for (const int number : {1, 2})
            upload(box, number, u"coverage-linux"_s, lcov("a.c", "hm"));
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->coverage.at(0).entry.legs, QStringList{u"coverage-linux"_s});
    }

    void followsTheUsersNamesAndStopsFetchingWhatHoldsNoReport()
    {
        Sandbox box(history(10, 1));
        for (int number = 1; number <= 10; ++number) {
            upload(box, number, u"coverage-data"_s, zipped({{".coverage", "SQLite format 3"}}));
            // Too large to be searched for test reports.
            upload(box, number, u"measurements"_s, lcov("a.c", number < 9 ? "hhhh" : "hhhm"), 1 << 20);
        }
        QVERIFY(box.sync().problems.empty() && box.snapshot()->coverage.empty());
        QCOMPARE(box.github->count(u"/zip"_s), 2);
        VERIFY_CONTAINS(box.snapshot()->notes().join(u' '), u"coverage-data: it holds no LCOV");

        configure(box, {.artifactNames = QStringList{u"MEASURE*"_s}});
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->coverage.size(), 10);
        QCOMPARE(findingText(box.snapshot()->findings.at(0)).headline, u"Coverage on main fell from 100.00% to 75.00%");
        QCOMPARE(box.snapshot()->notes(), QStringList());
    }

    void aDownloadThatFailsComesWithTheNextSync()
    {
        CoveredProject box;
        box.github->faults = {{u"901/zip"_s, {502}}};
        QCOMPARE(box.sync().problems.size(), 1);
        QVERIFY(!coverageOf(box).isComplete());
        box.github->faults.clear();
        QVERIFY(box.sync().problems.empty() && coverageOf(box).isComplete());
    }

    void aFileThatDoesNotChangeIsStoredOnce()
    {
        constexpr int reports = 60;
        Sandbox box(history(reports, 1));
        QVERIFY(box.sync().problems.empty());
        const auto storeSize = [&] { return QFileInfo(box.directory().storeFile()).size(); };
        const qint64 before = storeSize();
        for (int number = 1; number <= reports; ++number) {
            QByteArray report;
            for (int file = 0; file < 200; ++file)
                report += lcov("src/file" + QByteArray::number(file) + ".c",
                               QByteArray("hh mhp h").repeated(10) + QByteArray(file / 3 == number ? 9 : 0, 'm'));
            upload(box, number, u"coverage"_s, report);
        }
        configure(box, {.artifactMegabytes = 10});
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->coverage.size(), reports);
        qInfo() << (storeSize() - before) / reports << "bytes a report of 200 files and 12,000 lines";
        QVERIFY((storeSize() - before) / reports < 2500);
    }

    void asksCodecovOnlyOnASignOrWhenTold_data()
    {
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("link");
        QTest::addColumn<QString>("workflow");
        QTest::addColumn<QString>("asked");
        const QString action = u"- uses: codecov/codecov-action@v5"_s;
        QTest::newRow("no sign") << "github.com" << "" << "# uses: codecov/codecov-action@v5" << "";
        QTest::newRow("the action") << "github.com" << "" << action << "api.codecov.io";
        QTest::newRow("the action, to another server")
            << "github.com" << "" << action + u"\n  with:\n    url: x"_s << "";
        QTest::newRow("the action, in a company") << "git.example" << "" << action << "";
        QTest::newRow("a status") << "github.com" << "https://app.codecov.io/gh/Acme/app/pull/1" << ""
                                  << "api.codecov.io";
        QTest::newRow("self-hosted") << "git.example" << "https://cov.example/ghe/acme/app" << "" << "cov.example";
        QTest::newRow("a link to another project") << "git.example" << "https://cov.example/ghe/x/y" << "" << "";
    }

    void asksCodecovOnlyOnASignOrWhenTold()
    {
        QFETCH(QString, host);
        QFETCH(QString, link);
        QFETCH(QString, workflow);
        Project project{.server = QUrl(u"https://"_s + host), .name = u"acme/app"_s};
        CodeHostData data;
        data.pulls[1].inspection.checks = {commitStatus(u"codecov/project"_s, passed, {}, link)};
        QTEST(codecov::placeOf(project, data, {workflow}).value_or(codecov::Place()).server.host(), "asked");
        project.preferences.coverage.codecov = CoverageSettings::Codecov::Never;
        QVERIFY(!codecov::placeOf(project, data, {workflow}));
        project.preferences.coverage.codecov = CoverageSettings::Codecov::Always;
        QVERIFY(codecov::placeOf(project, data, {workflow}));
    }

    void readsASelfHostedCodecovWithItsOwnToken()
    {
        const HttpServer codecov([](const HttpServer::Request &request) -> HttpReply {
            const QString path = request.url.path().remove(u"/cov/api/v2/github_enterprise/acme/repos/app"_s);
            if (request.headers["authorization"] != "Bearer for-codecov")
                return {404, {}, R"({"detail": "Not found."})"};
            if (path == u"/commits/")
                return {200, {}, R"({"results": [{"commitid": "c1", "branch": "main", "state": "complete",
                    "timestamp": "2026-03-16T10:00:00Z", "totals": {"files": 1, "hits": 2, "misses": 1}}]})"};
            if (path == u"/pulls/")
                return {200, {}, R"({"results": [{"pullid": 5, "base_totals": {"hits": 2, "misses": 1, "sessions": 1},
                    "head_totals": {"hits": 1, "misses": 1, "sessions": 2}, "patch": {"hits": 0, "misses": 0, "coverage": 0.0}}]})"};
            return {200, {}, R"({"files": [{"name": "src/a.c", "line_coverage": [[2, 0], [3, 1]]}]})"};
        });
        CoveredProject box;
        const QUrl server = must(parseCodecovServer(codecov.url(u"/cov/gh/acme/app/"_s).toString()));
        configure(box, {.artifactNames = QStringList(), .codecovServer = server});
        ProjectSync sync(box.environment(), box.token, {});
        sync.setCoverageToken(codecov::hostedServer(), {"for-codecov"});
        QVERIFY(sync.sync(box.project(), {}).problems.empty());
        VERIFY_CONTAINS(box.snapshot()->notes().join(u' '), u"needs an API token");

        sync.setCoverageToken(server, {"for-codecov"});
        QVERIFY(sync.sync(box.project(), {}).problems.empty());
        QCOMPARE(box.snapshot()->coverage.at(0).percent().text(), u"66.66%");
        QVERIFY(coverageOf(box).text() == u"66.66% → 50.00% (-16.67%)" && !coverageOf(box).patch);
        QCOMPARE(linesOf(box, sync)->files.at(0).uncoveredLines(), std::vector{3});
    }
};

RUNBOARD_TEST(CoverageSyncTest)

} // namespace runboard::test

#include "coveragesync_test.moc"
