#include "models/analysis/findings/culprit.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/suspects.h"
#include "tests/support/sandbox.h"
#include "tests/support/stories.h"

namespace runboard::test {

class CulpritTest : public QObject
{
    Q_OBJECT

    static Commit commitOf(const char *id, const char *path, Edit edit = {1, 1, 1})
    {
        return {.id = QString::fromUtf8(id), .files = {{QString::fromUtf8(path), {edit}}}, .hasAllFiles = true};
    }

    /// The first suspect, with its reason.
    static QString verdictOn(const QByteArray &log, const std::vector<Commit> &commits)
    {
        const JobError error = readLog(Log(log)).explanation.errors.value(0);
        const Clues clues{error,
                          traceOf(error, {}, OpenedLog::atError(log, error)),
                          error.test.isEmpty() ? QStringList() : QStringList{error.test},
                          {error.annotation.message},
                          u"ci.yml"_s};
        std::vector<Suspect> suspects;
        for (const Commit &commit : commits)
            suspects.insert(suspects.begin(), {commit.id});
        const Suspect first = ranked(suspects, commits, clues).front();
        return (first.isLikely ? u"likely "_s : QString()) + first.commit + u' ' + reasonText(first);
    }

private slots:
    void aLineIsFollowedBackThroughLaterEdits()
    {
        const Commit wrote = commitOf("wrote", "src/stats.py", {3, 1, 1});
        const Commit moved = commitOf("moved", "src/stats.py", {1, 5, 0});
        const QByteArray log =
            "Traceback (most recent call last):\n  File \x22/home/runner/work/a/a/src/stats.py\x22, line 8, in mean\nKeyError: 1";
        QCOMPARE(verdictOn(log, {wrote, moved}), u"likely wrote changes src/stats.py:8, where the error was raised"_s);
    }

    void eachKindOfLeadPutsItsCommitFirst_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char *log, const char *path, const char *verdict) {
            QTest::newRow(verdict) << QByteArray(log) << QByteArray(path) << QString::fromUtf8(verdict);
        };
        row("src/io.c:90:1: error: no", "src/io.c", "likely it changes src/io.c, which has the error");
        row("src/io.c:90:1: error: no", "include/io.h",
            "it changes include/io.h, which is named like a file of the error");
        row("FAILED t/test_cart.py::test_sum - assert 0", "t/test_cart.py",
            "likely it changes t/test_cart.py, which has the failing test");
        row("FAILED t/test_cart.py::test_sum - assert 0", "shop/cart.py",
            "likely it changes shop/cart.py, which the failing test is named after");
        row("ERROR: No matching distribution found for w==1.2", "uv.lock",
            "likely it changes uv.lock, which lists dependencies");
        row("ci.sh: line 2: frob: command not found", "ci.yml", "likely it changes ci.yml, the workflow that fails");
        row("java.lang.IllegalStateException: no\n\tat shop.Cart.sum(Cart.java:90)", "src/shop/Cart.java",
            "it changes src/shop/Cart.java, which is in the error's stack");
        row("java.lang.IllegalStateException: no\n\tat lib.Cart.sum(Cart.java:90)", "src/shop/Basket.java", "newer ");
        row("/usr/include/io.c:90:1: error: no", "io.c", "it changes io.c, which is named like a file of the error");
        row("build/_deps/fmt/src/io.c:1:1: error: no", "src/io.c",
            "it changes src/io.c, which is named like a file of the error");
        row("src/net.c:1:1: error: no", "demo/src/net.c",
            "it changes demo/src/net.c, which is named like a file of the error");
        row("src/net.c:1:1: error: ECONNRESET undeclared", "src/net.c",
            "likely it changes src/net.c:1, where the error was raised");
        row("curl: (6) Could not resolve host: x", "ci.yml", "it changes ci.yml, the workflow that fails");
    }

    void eachKindOfLeadPutsItsCommitFirst()
    {
        QFETCH(QByteArray, log);
        QFETCH(QByteArray, path);
        QTEST(
            verdictOn(log,
                      {commitOf("it", path.constData()), commitOf("newer", "other.c"), commitOf("prose", "README.md")}),
            "verdict");
    }

    void filesOfAnotherLanguageOrLibraryAreNoLead()
    {
        const auto hasNoLead = [](const QByteArray &log, const char *path) {
            return verdictOn(log, {commitOf("it", path), commitOf("newer", "other.c")}) == u"newer ";
        };
        QVERIFY(hasNoLead("FAILED t/test_parser.py::test_sum - assert 0", "site/parser.css"));
        QVERIFY(hasNoLead("ERROR: No matching distribution found for w==1.2", "package-lock.json"));
        QVERIFY(hasNoLead("error[E0282]: no\n --> /home/u/.cargo/registry/src/time-0.3/src/lib.rs:1:1", "src/lib.rs"));
    }

    void aRivalOrACutListAccusesNobody()
    {
        const QByteArray log = "src/io.c:90:1: error: no";
        QVERIFY(verdictOn(log, {commitOf("one", "src/io.c"), commitOf("two", "src/io.c")}).startsWith(u"two changes"));
        Commit cut = commitOf("cut", "other.c");
        cut.hasAllFiles = false;
        QVERIFY(verdictOn(log, {commitOf("one", "src/io.c"), cut}).startsWith(u"one changes"));
        Commit merge = commitOf("merge", "src/io.c");
        merge.title = u"Merge pull request #3 from a/b"_s;
        QVERIFY(verdictOn(log, {commitOf("one", "src/io.c"), merge}).startsWith(u"likely one"));
    }

    void aSyncFetchesTheFilesOnceAndNamesTheCommit()
    {
        const auto failing = [](qint64 number) {
            return run(number, {job(u"t"_s, failed, {u"src/io.c:4:1: error: no"_s})}, noon - 9h + 1h * number);
        };
        Sandbox box({run(1, {job(u"t"_s)}, noon - 9h), failing(2), failing(3), failing(4)});
        const QString head = box.github->run(2).commit;
        const auto json = [](QByteArray text) { return HttpReply{200, {}, text.replace('`', '\x22')}; };
        const FakeGitHub::Fault range{
            u"/compare/"_s,
            json("{`commits`: [{`sha`: `c1`, `commit`: {`message`: `Buffer reads`}}, {`sha`: `" + head.toLatin1()
                 + "`}]}")};
        const FakeGitHub::Fault ofHead{u"/commits/%1$"_s.arg(head), json("{`files`: []}")};
        box.github->faults = {range, ofHead, {u"/commits/c1$"_s, {502}}};
        QVERIFY(!box.sync().problems.empty());
        const Finding unranked = box.snapshot()->findings.at(0);
        QVERIFY(!unranked.likelySuspect());
        QCOMPARE(bisectCommand(unranked, u"make io"_s).section(u"&& "_s, 1), u"git bisect run sh -ec 'make io'"_s);

        box.github->faults = {
            range,
            ofHead,
            {u"/commits/c1$"_s,
             json(
                 "{`files`: [{`filename`: `src/io.c`, `status`: `modified`, `patch`: `@@ -3,2 +3,2 @@\\n a\\n-b\\n+c`}]}")}};
        box.github.resetCounts();
        QVERIFY(box.sync().problems.empty() && box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/commits/c1"_s), 1);
        const Finding breakage = box.snapshot()->findings.at(0);
        VERIFY_CONTAINS(sinceText(breakage),
                        u"likely with c1 “Buffer reads”, which changes src/io.c:4, where the error was raised");
        QCOMPARE(bisectCommand(breakage, {}), QString());
    }
};

RUNBOARD_TEST(CulpritTest)

} // namespace runboard::test

#include "culprit_test.moc"
