#include "models/analysis/runs/reportedtests.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "tests/support/zip.h"

#include <QLineEdit>

namespace runboard::test {

/// Test reports, from the server to the window and the command line.
class TestSyncTest : public QObject
{
    Q_OBJECT

    /// The test "halo" fails with `message`, unless that is empty.
    static QByteArray junit(const QByteArray &message = {})
    {
        return zipped({{"junit.xml",
                        "<testsuite name='s'><testcase name='fine' time='2'/><testcase name='halo'>"
                            + (message.isEmpty() ? QByteArray() : "<failure message='" + message + "'/>")
                            + "</testcase></testsuite>"}});
    }

    static TestList testsOf(Sandbox &box)
    {
        Index index(box.directory());
        return must(index.tests({box.snapshot()->scope}, {}));
    }

    /// The job and attempt that each report of the latest run went to.
    static QString authors(Sandbox &box)
    {
        const ExplainedRunPtr latest = box.snapshot()->runs.at(0);
        QStringList names;
        for (const std::optional<JobId> id : latest->reportAuthors)
            names.append(id ? u"%1@%2"_s.arg(latest->find(*id)->job.name).arg(latest->find(*id)->job.attempt)
                            : u"none"_s);
        return names.join(u'|');
    }

private slots:
    void aFailureInALogAndInAReportCountsOnce_data()
    {
        QTest::addColumn<QString>("report");
        QTest::addColumn<int>("failing");
        QTest::newRow("pytest") << "pytest.xml" << 3;
        QTest::newRow("googletest") << "googletest.xml" << 2;
        QTest::newRow("ctest") << "ctest.xml" << 3;
        QTest::newRow("go") << "go.json" << 2;
    }

    void aFailureInALogAndInAReportCountsOnce()
    {
        QFETCH(QString, report);
        QFETCH(int, failing);
        const QString folder = QString::fromUtf8(RUNBOARD_TOOL_REPORTS "/");
        Sandbox box({run(1, {job(u"t"_s, failed)}, noon - 1h), run(2, {job(u"t"_s, failed)})});
        upload(box, 1, u"results"_s, zipped({{report.toUtf8(), contentsOf(folder + report)}}));
        for (const qint64 number : {1, 2})
            box.github->downloads[qint64(box.github->run(number).jobs[0].id)] =
                contentsOf(folder + report.section(u'.', 0, 0) + u".log"_s);
        QVERIFY(box.sync().problems.empty());
        const TestList list = testsOf(box);
        QCOMPARE(list.count(), failing);
        QCOMPARE(list.tests.at(0).failures, 2);
        QCOMPARE(list.tests.at(0).state, ProblemState::Broken);
    }

    void eachReportGoesToItsOwnJobAndAttempt()
    {
        const QString retried = u"linux / test (2, 5)"_s;
        Sandbox box({rerun(run(1,
                               {job(retried, failed), job(u"linux / test (5, 5)"_s), job(u"linux-asan / test (2, 5)"_s),
                                job(u"py (3.1)"_s), job(u"py (3.10)"_s)}),
                           {job(retried)})});
        for (const QString &name : {u"junit-linux-2-5"_s, u"junit-linux-5-5"_s, u"junit-linux-asan-2-5"_s,
                                    u"junit-py3.10"_s, u"junit"_s, u"junit-linux-2-5-attempt2"_s})
            upload(box, 1, name, junit(name == u"junit-linux-2-5" ? "boom" : ""));
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(
            authors(box),
            u"linux / test (2, 5)@1|linux / test (5, 5)@1|linux-asan / test (2, 5)@1|py (3.10)@1|none|linux / test (2, 5)@2");
        const TestSummary halo = testsOf(box).tests.at(0);
        QVERIFY(halo.state == ProblemState::Flaky && halo.failures == 1 && halo.results == 6);
    }

    void aReportNamesTheTestOfABreakage()
    {
        Sandbox box({run(1, {job(u"t"_s)}, noon - 2h), run(2, {job(u"t"_s, failed)}, noon - 1h),
                     run(3, {job(u"t"_s, failed)})});
        upload(box, 2, u"results"_s, junit("boom"));
        upload(box, 3, u"results"_s, junit("boom"));
        QVERIFY(box.sync().problems.empty());
        const Finding breakage = box.snapshot()->findings.at(0);
        QCOMPARE(breakage.tests, QStringList{u"s › halo"_s});
        QCOMPARE(breakage.error->cause, u"boom");
    }

    void failedRunsComeFirstAndNothingIsFetchedTwice()
    {
        Sandbox box(history(12, 1));
        box.github->run(3) = run(3, {job(u"t"_s, failed)}, box.github->run(3).created);
        for (qint64 number = 1; number <= 12; ++number) {
            upload(box, number, u"results"_s, junit());
            upload(box, number, u"report-%1"_s.arg(number), zipped({{"index.html", "<html/>"}}), 5'000'000);
        }
        box.github->faults = {{u"artifacts/900/zip"_s, {500}}};
        QVERIFY(!box.sync().problems.empty());
        QVERIFY(box.github->requests.filter(u"/zip"_s).mid(0, 4).filter(u"artifacts/904/"_s).size() == 1);
        QVERIFY(box.github->requests.filter(QRegularExpression(u"artifacts/9.[13579]/zip"_s)).size() <= 6);
        QCOMPARE(testsOf(box).unscannedRuns, 1);

        box.github->faults.clear();
        box.github.resetCounts();
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/zip"_s), 1);
        QCOMPARE(testsOf(box).unscannedRuns, 0);
    }

    void whatTheSyncMayNotDownloadIsFetchedWhenItsTabOpens()
    {
        Sandbox box({run(1, {job(u"t"_s, failed)})});
        upload(box, 1, u"results"_s, junit("boom"));
        box.project();
        box.editPreferences([](Preferences &preferences) { preferences.downloads = Downloads::None; });
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/zip"_s), 0);
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Tests);
        VERIFY_CONTAINS(user.text(), u"downloads are off");
        user.window.goTo(Place::ofRun({run(1, {}).id}));
        QVERIFY(user.settle());
        user.click(u"Tests"_s);
        QTRY_VERIFY(user.text().contains(u"1 test fails."));
    }

    void thePageFindsATestAndLeadsToItsJob()
    {
        Sandbox box({rerun(run(1, {job(u"t"_s, failed)}), {job(u"t"_s)})});
        upload(box, 1, u"results"_s, junit("&lt;b>boom"));
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Tests);
        VERIFY_CONTAINS(user.text(), u"1 test is flaky.");
        VERIFY_CONTAINS(user.text(), u"<b>boom");
        QTest::keyClicks(user.find<QLineEdit>(u"Search"_s), u"FINE"_s);
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.text(), u"0 of 1 result failed.");
        user.choose(u"List"_s, u"Slowest"_s);
        QCOMPARE(user.find<QAbstractItemView>(u"Tests: Slowest"_s)->model()->index(0, 2).data().toString(), u"2.0s");

        user.find<QLineEdit>(u"Search"_s)->clear();
        user.choose(u"List"_s, u"Failing"_s);
        user.click(u"Job"_s, 0);
        VERIFY_CONTAINS(user.text(), u"CI run 1");
        QCOMPARE(user.find<QLabel>(u"jobName"_s)->text(), u"t");

        Index index(box.directory());
        QCOMPARE(std::get<FoundTest>(must(index.destinations(u"fine"_s, {})).at(0).target).name, u"s › fine");
    }

    void theSampleHasEveryKindOfTest()
    {
        const Program runboard;
        const Program::Exit exit = runboard({u"tests"_s, u"--demo"_s, u"--format"_s, u"json"_s});
        const Json project = must(Json::parse(exit.output.toUtf8()))["projects"].items().at(0);
        QStringList states;
        for (const Json &test : project["tests"].items())
            states.append(test["state"].text());
        QCOMPARE(states.join(u' '), u"broken flaky recovered failed");
        QVERIFY(project["slow_tests"].items().at(0)["earlier_median_ms"].integer() > 0);
        QCOMPARE(runboard({u"tests"_s, u"--demo"_s, u"--search"_s, u"streaming"_s, u"--format"_s, u"csv"_s})
                     .output.count(u'\n'),
                 2);
    }
};

RUNBOARD_TEST(TestSyncTest)

} // namespace runboard::test

#include "testsync_test.moc"
