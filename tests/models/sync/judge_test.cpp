#include "models/index/index.h"
#include "models/monitor/newsfinder.h"
#include "models/store/codehostrecords.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/summaries/digesttext.h"
#include "tests/support/fixtures.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace runboard::test {

class JudgeTest : public QObject
{
    Q_OBJECT

    static inline const QByteArray mirror = "ERROR: HTTP error 503 while getting http://127.0.0.1/simple/numpy/\n";

    static void addFailure(Sandbox &box, Run failing, const QByteArray &output)
    {
        box.github->downloads[qint64(failing.jobs.front().id)] =
            "##[group]Run ./ci\n##[endgroup]\n" + output + "##[error]Process completed with exit code 1.\n";
        box.github->runs.push_back(std::move(failing));
    }

    static void addPull(Sandbox &box, int number, const QByteArray &output, const QString &author)
    {
        const PullRequest pull = pullRequest(number, u"head%1"_s.arg(number), u"base"_s, noon - 8h);
        box.github->codeHost.pulls.push_back(pull);
        Run failing = runOf(pull, run(100 + number, {job(u"test"_s, failed)}, noon - 8h + number * 1h));
        failing.actor = author;
        addFailure(box, failing, output);
    }

    /// With a question mark if it is only probable.
    static QString blameOf(Sandbox &box, int pull)
    {
        const PullCheck check = box.snapshot()->findPull(pull)->checks.at(0);
        return blameKey(check.blame().value_or(Blame::New)) + (check.isProbable() ? u"?"_s : QString());
    }

private slots:
    void aFailureThatHitsEveryoneIsToldOnceAndStaysInTheDigest()
    {
        Sandbox box({run(1, {job(u"test"_s)}, noon - 9h)});
        Index index(box.directory());
        const auto outagesTold = [&] {
            if (!box.sync().problems.empty())
                return -1;
            must(takeNotices(index, box.project(), box.now, {}, NoticeChannel::Terminal));
            Database database = must(box.directory().openStore());
            const auto ledger = must(store::record<NoticeLedger>(database, box.snapshot()->project()));
            return int(std::ranges::count(ledger->history, Notice::Kind::Outage, &Notice::kind));
        };
        QCOMPARE(outagesTold(), 0);
        addPull(box, 1, mirror, u"ann"_s);
        addPull(box, 2, mirror, u"ann"_s);
        QCOMPARE(outagesTold(), 0);
        addPull(box, 3, mirror, u"bob"_s);
        QCOMPARE(outagesTold(), 1);
        addPull(box, 4, mirror + "FAILED t.py::own - assert 0\n", u"bob"_s);
        addPull(box, 5, mirror, u"bob"_s);
        QCOMPARE(outagesTold(), 1);
        QCOMPARE(blameOf(box, 1), u"outage"_s);
        QCOMPARE(blameOf(box, 4), u"new"_s);
        VERIFY_CONTAINS(findingText(box.snapshot()->findings.at(0)).headline, u"and it is not your change");

        box.github->runs.push_back(run(2, {job(u"test"_s)}, noon));
        QCOMPARE(outagesTold(), 1);
        const ScopePtr week = must(index.scope(box.project(), {.since = box.now - Days(7)}, box.now));
        QVERIFY(must(index.findings(week)).at(0).isOver());
        QCOMPARE(PeriodDigest::of(index, {week})->sections.at(0).title, u"Outages"_s);
    }

    void aStackIsNoOutageAndAFewLikeFaultsOnlyProbablyOne()
    {
        for (const bool isStacked : {true, false}) {
            Sandbox box({run(1, {job(u"test"_s)}, noon - 9h)});
            for (const int number : {1, 2, 3}) {
                addPull(box, number, "FAILED t.py::a - assert 0\n", u"dev%1"_s.arg(number));
                if (isStacked && number > 1)
                    box.github->codeHost.pulls.back().baseBranch = u"topic-%1"_s.arg(number - 1);
            }
            QVERIFY(box.sync().problems.empty());
            QCOMPARE(blameOf(box, 1), isStacked ? u"new"_s : u"outage?"_s);
        }
    }

    void anotherFailureBesideOrInPlaceOfTheBasesIsNew_data()
    {
        QTest::addColumn<QByteArrayList>("ofBase");
        QTest::addColumn<QByteArray>("own");
        QTest::addColumn<QString>("blame");
        const auto row = [](const char *name, const QByteArrayList &ofBase, const QByteArray &own, const char *blame) {
            QTest::newRow(name) << ofBase << own << QString::fromLatin1(blame);
        };
        const QByteArray go = "--- FAIL: TestA (0.00s)\n    a_test.go:1: no\nFAIL\nFAIL\tm/a\t0.01s\n";
        row("a package with no failing test", {go}, go + "no fixtures\nFAIL\tm/b\t0.01s\n", "new");
        const QByteArray make = "a.c:1:1: error: no\nmake: *** [Makefile:3: a.o] Error 1\n";
        row("a second target", {make}, make + "bad schema\nmake: *** [Makefile:9: gen.h] Error 2\n", "new");
        const auto traceback = [](const QByteArray &function) -> QByteArray {
            return "Traceback (most recent call last):\n  File \x22smoke.py\x22, line 3, in " + function
                + "\n    assert ok\nAssertionError\n";
        };
        row("another frame", {traceback("load")}, traceback("save"), "new");
        const auto pytest = [](const QByteArray &assertion) -> QByteArray {
            return "FAILED t.py::a - assert " + assertion + '\n';
        };
        row("a long number", {pytest("10000001 == 10000000")}, pytest("99999999 == 10000000"), "new");
        row("a set in another order", {pytest("{'a', 'b'} == set()")}, pytest("{'b', 'a'} == set()"), "inherited");
        row("a number that varies on the base", {pytest("41 < 9"), pytest("57 < 9")}, pytest("33 < 9"), "inherited");
        row("one that does not", {pytest("41 < 9"), pytest("57 < 9")}, pytest("57 < 8"), "new");
        row("text that no rule knows", {"it went wrong\n"}, "it went wrong\n", "inherited?");
    }

    void anotherFailureBesideOrInPlaceOfTheBasesIsNew()
    {
        QFETCH(QByteArrayList, ofBase);
        QFETCH(QByteArray, own);
        Sandbox box;
        for (int number = 1; const QByteArray &output : std::as_const(ofBase)) {
            addFailure(box, run(number, {job(u"test"_s, failed)}, noon - 12h + number * 1h), output);
            ++number;
        }
        addPull(box, 1, own, u"ann"_s);
        QVERIFY(box.sync().problems.empty());
        QTEST(blameOf(box, 1), "blame");
    }

    void aLaterRunOfACommitReplacesOnlyWhatItHasDone()
    {
        const auto readiness = [](const Run &first, Run second) {
            second.commit = first.commit;
            Sandbox box({first, second});
            Index index(box.directory());
            return box.sync().problems.empty()
                ? must(index.readiness(must(index.scope(box.project(), {}, box.now)), {})).outcome()
                : Outcome::Skipped;
        };
        const Run stopped = run(1, {job(u"a"_s), job(u"b"_s, cancelled)}, noon - 1h);
        const Run whole = run(2, {job(u"a"_s), job(u"b"_s)}, noon - 50min);
        const Run partial = run(2, {job(u"a"_s), job(u"b"_s, skipped)}, noon - 50min);
        QCOMPARE(readiness(stopped, whole), Outcome::Passed);
        QCOMPARE(readiness(rerun(stopped, {job(u"b"_s, failed)}), whole), Outcome::Failed);
        QCOMPARE(readiness(stopped, partial), Outcome::Unknown);
        QCOMPARE(readiness(withStatus(run(1, {}, noon - 1h), cancelled), partial), Outcome::Unknown);
        QCOMPARE(readiness(whole, startedBy(u"dynamic"_s, run(3, {job(u"scan"_s, failed)}))), Outcome::Failed);
        QCOMPARE(readiness(whole, startedBy(u"issue_comment"_s, run(3, {job(u"bot"_s, failed)}))), Outcome::Passed);
    }

    void aUsualWorkflowIsAwaitedForFiveMinutesAndThenNamed()
    {
        Sandbox box;
        for (int number = 1; number <= 3; ++number) {
            const Run build = run(number, {job(u"a"_s)}, noon - 5h + number * 1h);
            Run lint = run(10 + number, {job(u"b"_s)}, build.created);
            lint.workflow = u"Lint"_s;
            lint.workflowId = u"2"_s;
            lint.commit = build.commit;
            box.github->runs.push_back(build);
            box.github->runs.push_back(lint);
        }
        box.github->runs.push_back(run(4, {job(u"a"_s)}, box.now - 2min));
        Index index(box.directory());
        for (const Outcome expected : {Outcome::Unknown, Outcome::Passed}) {
            QVERIFY(box.sync().problems.empty());
            const Readiness readiness = must(index.readiness(must(index.scope(box.project(), {}, box.now)), {}));
            QCOMPARE(readiness.outcome(), expected);
            QCOMPARE(readiness.missingWorkflows, QStringList{u"Lint"_s});
            box.now += 4min;
        }
    }
};

RUNBOARD_TEST(JudgeTest)

} // namespace runboard::test

#include "judge_test.moc"
