#include "models/monitor/diagnosis.h"
#include "models/topics/problems/errortext.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/lists/logview.h"

#include <QDir>
#include <QLineEdit>
#include <QTextEdit>

namespace runboard::test {

/// From the sync to the page.
class ErrorsTest : public QObject
{
    Q_OBJECT

    static QByteArray logOf(const QByteArray &output)
    {
        return "##[group]Run ./ci\n##[endgroup]\n" + QByteArray("working\n").repeated(500) + output
            + "\n##[error]Process completed with exit code 1.\n";
    }

    static void giveLogs(Sandbox &box, qint64 number, const QByteArray &output)
    {
        const Run stored = box.github->run(number);
        for (const Job &each : stored.jobs)
            box.github->downloads[qint64(each.id)] = logOf(output);
    }

    /// Run 1 is 60 days old, run 2 failed and then passed, run 3 is a pull request's, and run 4 is the latest.
    static void fill(Sandbox &box)
    {
        const auto jobs = [](const QString &status) {
            return std::vector{job(u"test (linux)"_s, passed), job(u"test (windows)"_s, status)};
        };
        Run ofPull = startedBy(u"pull_request"_s, run(3, jobs(failed), noon - 3h));
        ofPull.branch = u"topic"_s;
        box.github->runs = {run(1, jobs(failed), noon - Days(60)),
                            rerun(run(2, jobs(failed), noon - 9h), {job(u"test (windows)"_s)}), ofPull,
                            run(4, jobs(failed))};
        giveLogs(box, 1, "seeding the quux tables\nFAILED t.py::test_sum - assert 1 == 2");
        giveLogs(box, 2, "FAILED t.py::test_sum - assert 7 == 2");
        giveLogs(box, 3, "<b>a.c</b>:1:1: error: no");
        giveLogs(box, 4, "FAILED t.py::test_sum - assert 9 == 2");
    }

    static ErrorList errorsOf(Sandbox &box, const QString &search = {})
    {
        Index index(box.directory());
        return must(index.errors({must(index.scope(box.project(), {.since = box.now - Days(28)}, box.now))},
                                 {search, !search.isEmpty()}));
    }

    static Result<OpenedLog> open(Sandbox &box, qint64 number)
    {
        const Run stored = box.github->run(number);
        return ProjectSync(box.environment(), box.token, {})
            .perform(box.project(), [&](SyncPass &pass, const Call &call) {
                return openLog(pass, {stored.id, stored.jobs.at(1).id}, call);
            });
    }

private slots:
    void eachFailedExecutionCostsOneRequest()
    {
        Sandbox box;
        fill(box);
        QVERIFY(box.sync().problems.empty() && box.sync().problems.empty());
        // The compile error is compared with a passing log.
        QCOMPARE(box.github->count(u"/logs"_s), 4 + 1);
        const ErrorList list = errorsOf(box);
        QVERIFY(list.failedJobs == 3 && list.unreadLogs == 0 && list.groups.size() == 2);
        const ErrorGroup &sum = list.groups.front();
        QVERIFY(sum.seen.jobCount == 2 && sum.seen.runCount == 2 && sum.tests == QStringList{u"t.py::test_sum"_s});
        QVERIFY(sum.history.count == 3 && sum.history.firstSeen == noon - Days(60) && !sum.history.mayBeEarlier);
        QVERIFY(sum.shared.job == u"test (windows)" && sum.shared.branch == u"main");
    }

    void aStreakOfAMatrixIsComparedWithOnePassingLog()
    {
        const auto jobs = [](const QString &status) {
            return std::vector{job(u"docs (a)"_s, status), job(u"docs (b)"_s, status)};
        };
        Sandbox box(
            {run(1, jobs(passed), noon - 3h), run(2, jobs(failed), noon - 2h), run(3, jobs(failed), noon - 1h)});
        giveLogs(box, 1, "E: Failed to fetch the index after 12 s");
        for (const qint64 number : {2, 3})
            giveLogs(box, number, "E: Failed to fetch the index after 31 s\n\nthree links are dead");
        QVERIFY(box.sync().problems.empty());
        box.github->runs.push_back(run(4, jobs(failed)));
        giveLogs(box, 4, "E: Failed to fetch the index after 9 s\n\nthree links are dead");
        QVERIFY(box.sync().problems.empty());

        QCOMPARE(box.github->count(u"/logs"_s), 6 + 1);
        const ErrorList list = errorsOf(box);
        QCOMPARE(list.groups.size(), 1U);
        QVERIFY(list.groups.front().example.cause == u"three links are dead" && list.groups.front().example.isGuess);
        const OpenedLog opened = must(open(box, 4));
        QCOMPARE(opened.log->text(opened.start.value_or(0)), u"three links are dead"_s);
    }

    void downloadsCanBeLimitedAndOpeningALogChangesNoAnswer()
    {
        Sandbox box;
        fill(box);
        box.project();
        const auto syncWith = [&](Downloads downloads) {
            box.editPreferences([&](Preferences &preferences) { preferences.downloads = downloads; });
            return box.sync().problems.empty();
        };
        QVERIFY(syncWith(Downloads::None));
        QCOMPARE(box.github->count(u"/logs"_s), 0);
        QVERIFY(open(box, 4).has_value());
        QVERIFY(errorsOf(box).groups.empty() && errorsOf(box).unreadLogs == 3);
        QVERIFY(syncWith(Downloads::Watched));
        QCOMPARE(errorsOf(box).unreadLogs, 1);
        QVERIFY(syncWith(Downloads::All));
        QCOMPARE(errorsOf(box).unreadLogs, 0);
    }

    void aLogThatFailsStaysUnreadAndFirstSeenSaysSo()
    {
        Sandbox box;
        fill(box);
        const qint64 oldest = qint64(box.github->run(1).jobs.at(1).id);
        box.github->faults = {{u"/jobs/%1/logs"_s.arg(oldest), {500}}};
        QVERIFY(!box.sync().problems.empty());
        VERIFY_CONTAINS(historyText(errorsOf(box).groups.at(0).history), u"or earlier");
        box.github->faults.clear();
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(errorsOf(box).groups.at(0).history.count, 3);
    }

    void theExcerptOutlivesTheLogAndTheIndex()
    {
        Sandbox box;
        fill(box);
        const qint64 expired = qint64(box.github->run(3).jobs.at(1).id);
        box.github->downloads.erase(expired);
        QVERIFY(box.sync().problems.empty());
        box.github->downloads.clear();
        QVERIFY(QDir(box.folder.filePath(u"cache"_s)).removeRecursively());
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/logs"_s), 4);
        QVERIFY(errorsOf(box).unexplainedJobs == 1 && errorsOf(box).unreadLogs == 0);
        const OpenedLog opened = must(open(box, 4));
        QVERIFY(!opened.whyAbridged.isEmpty());
        VERIFY_CONTAINS(opened.log->text(opened.start.value()), u"assert 9 == 2");
        QCOMPARE(opened.log->number(opened.start.value()), 502);
    }

    void whatIsSearchedForIsText()
    {
        Sandbox box;
        fill(box);
        QVERIFY(box.sync().problems.empty());
        const QList<std::pair<QString, int>> searches{{u"QUUX tabl"_s, 1},     {u"t.py::test_sum"_s, 3},
                                                      {u"\"assert\" (9"_s, 1}, {u"quux OR error"_s, 0},
                                                      {u"text: NEAR(a"_s, 0},  {u"* '); --"_s, 0}};
        for (const auto &[search, failures] : searches)
            QVERIFY2(errorsOf(box, search).failedJobs == failures, qPrintable(search));
    }

    void aPullRequestWithAnErrorOfItsOwnInheritsNothing_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<QString>("blame");
        const QByteArray ofBase = "FAILED t.py::a - assert 2\nFAILED t.py::b - assert 2\nFAILED t.py::c - assert 2\n";
        QTest::newRow("the same") << ofBase << u"inherited"_s;
        QTest::newRow("a fourth test") << QByteArray(ofBase + "FAILED t.py::d - assert 1") << u"new"_s;
        QTest::newRow("another value") << QByteArray("FAILED t.py::a - assert 1") << u"new"_s;
        QTest::newRow("another assertion") << QByteArray("FAILED t.py::a - KeyError: 'k'") << u"new"_s;
    }

    void aPullRequestWithAnErrorOfItsOwnInheritsNothing()
    {
        QFETCH(QByteArray, output);
        Run ofPull = startedBy(u"pull_request"_s, run(2, {job(u"test"_s, failed)}));
        ofPull.branch = u"topic"_s;
        ofPull.pullRequest = 5;
        Sandbox box({run(1, {job(u"test"_s, failed)}, noon - 1h), ofPull});
        box.github->codeHost.pulls = {pullRequest(5, ofPull.commit, u"base"_s, noon)};
        giveLogs(box, 1, "FAILED t.py::a - assert 2\nFAILED t.py::b - assert 2\nFAILED t.py::c - assert 2");
        giveLogs(box, 2, output);
        QVERIFY(box.sync().problems.empty());
        QTEST(blameKey(box.snapshot()->findPull(5)->checks.at(0).blame().value()), "blame");
    }

    void thePageLeadsFromASearchToTheLog()
    {
        Sandbox box;
        fill(box);
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Errors);
        QTRY_VERIFY(user.text().contains(u"3 failed jobs had 2 causes."));
        VERIFY_CONTAINS(user.text(), u"test (windows)");
        QTest::keyClicks(user.find<QLineEdit>(u"Search"_s), u"quux"_s);
        QVERIFY(user.settle());
        QCOMPARE(user.find<QAbstractItemView>(u"Job"_s)->model()->rowCount(), 1);
        VERIFY_CONTAINS(user.find<QTextEdit>(u"Excerpt"_s)->toPlainText(), u"assert 1 == 2");
        user.click(u"Open the log"_s);
        QTRY_COMPARE(user.find<LogView>(u"Log"_s)->currentLine(), 502);
        user.open(Tab::Matrix);
        QTRY_VERIFY(user.find<QTextEdit>(u"Annotations of the job"_s)->toPlainText().contains(u"seen 3 times since"));
    }

    void theCommandListsAndSearches()
    {
        const Program runboard;
        const Program::Exit found =
            runboard({u"errors"_s, u"--demo"_s, u"--search"_s, u"ecc"_s, u"--format"_s, u"json"_s});
        const Json errors = Json::parse(found.output.toUtf8()).value()["projects"].items().at(0)["errors"];
        QCOMPARE(errors.items().size(), 1);
        QCOMPARE(errors.items().at(0)["class"].text(), u"infrastructure");
        QCOMPARE(errors.items().at(0)["shared"]["runner"].text(), u"gpu-7");
        QCOMPARE(runboard({u"errors"_s, u"--output"_s, runboard.path(u"errors.pdf"_s)}).status, 0);
        QVERIFY(contentsOf(runboard.path(u"errors.pdf"_s)).startsWith("%PDF"));
    }
};

RUNBOARD_TEST(ErrorsTest)

} // namespace runboard::test

#include "errors_test.moc"
