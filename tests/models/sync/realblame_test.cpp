#include "tests/support/fixtures.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"
#include <QDir>

namespace runboard::test {

class RealBlameTest : public QObject
{
    Q_OBJECT

    static QString folder() { return QStringLiteral(RUNBOARD_TOOL_LOGS "/blame/"); }

private slots:
    void onlyWhatTheBaseHasIsInherited_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("series");
        for (const QString &tool : QDir(folder()).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QTest::newRow(qPrintable(tool)) << tool << QString();
            if (QFile::exists(folder() + tool + u"/many-base.log"_s))
                QTest::newRow(qPrintable(tool + u", many"_s)) << tool << u"many-"_s;
        }
    }

    void onlyWhatTheBaseHasIsInherited()
    {
        QFETCH(QString, tool);
        QFETCH(QString, series);
        const QDir logs(folder() + tool);
        const QStringList changes =
            logs.entryList(series.isEmpty() ? QStringList{u"inherited-*"_s, u"new-*"_s} : QStringList{u"many-*"_s});
        QVERIFY(changes.size() >= 2);

        Sandbox box({run(1, {job(u"test"_s)}, noon - 5h)});
        const auto fail = [&](Run failing, const QString &log) {
            QFile file(logs.filePath(log));
            QVERIFY(file.open(QIODevice::ReadOnly));
            box.github->downloads[qint64(failing.jobs.front().id)] = file.readAll();
            box.github->runs.push_back(std::move(failing));
        };
        const Run base = run(2, {job(u"test"_s, failed)}, noon - 4h);
        fail(base, series + u"base.log"_s);
        for (int number = 1; const QString &change : changes) {
            const PullRequest pull = pullRequest(number, u"head%1"_s.arg(number), base.commit, noon - 3h);
            box.github->codeHost.pulls.push_back(pull);
            fail(runOf(pull, run(10 + number++, {job(u"test"_s, failed)}, noon - 2h)), change);
        }
        QVERIFY(box.sync().problems.empty());

        const SnapshotPtr snapshot = box.snapshot();
        QStringList wrong;
        for (int number = 1; const QString &change : changes) {
            const PullCheck &check = snapshot->findPull(number++)->checks.at(0);
            if (check.isProbable() || check.blame() != (change.contains(u"new") ? Blame::New : Blame::Inherited))
                wrong.append(change + u' ' + blameKey(*check.blame()) + (check.isProbable() ? u"?"_s : QString()));
        }
        QCOMPARE(wrong.join(u", "), QString());
    }

    void otherLinesBesideAnInheritedFailureLeaveADoubt_data()
    {
        QTest::addColumn<QString>("onBase");
        QTest::addColumn<QString>("here");
        QTest::addColumn<bool>("isSure");
        const QString test = u"FAILED tests/test_cart.py::test_sum - assert 3 == 4\n=== 1 failed in 0.03s ===\n"_s;
        const auto differ = [](const char *name, const QString &output, const QString &onBase, const QString &here) {
            QTest::newRow(name) << output.arg(onBase) << output.arg(here) << false;
            QTest::addRow("%s, on the base too", name) << output.arg(here) << output.arg(here) << true;
        };
        differ("a second tool", test + u"%1"_s, {}, u"schema is stale\n"_s);
        differ("a bare file", test + u"cart/old.go\n%1"_s, {}, u"cart/new.go\n"_s);
        differ("a silent step", test + u"%1"_s, {},
               u"##[error]Process completed with exit code 1.\n##[group]Run git diff --quiet\n##[endgroup]\n"_s);
        differ("before make's last line", test + u"%1make: *** [Makefile:4: check] Error 1\n"_s, {},
               u"schema is stale\n"_s);
        differ("an error word before", u"%1"_s + test, {}, u"ERROR: schema.json does not match\n"_s);
        differ("above a vague error", u"a.go\n%1Error: the files above are not formatted\n"_s, {}, u"b.go\n"_s);
        differ("a size", u"Error: the bundle is %1 kB\n"_s, u"201"_s, u"950"_s);
        differ("a duration", u"Error: timeout = %1\n"_s, u"5s"_s, u"0s"_s);
        differ("a checksum", u"Error: bad checksum, got %1\n"_s, u"0xdeadbeef"_s, u"0x00000000"_s);
        differ("another file", test + u"stale: docs/%1.md\n"_s, u"a"_s, u"b"_s);
        differ("a warning", test + u"%1"_s, {}, u"warning: the lock file is out of date\n"_s);
        differ("a count", test + u"%1 dead links\n"_s, u"0"_s, u"7"_s);
        differ("another assertion of the test",
               u"____ test_sum ____\n>   assert %1\nE   assert False\nt.py:3: AssertionError\n"_s, u"cart.paid"_s,
               u"user.known"_s);
        differ("the same exception in another file",
               u"FAIL a.test.js\n  ● sum\n\n    TypeError: no id\n\n      at f (src/%1.js:8:1)\n"_s, u"export"_s,
               u"auth"_s);
        differ("a compared time", u"FAILED t.py::test_day - assert '%1T11:00:00Z' == '2024-03-01T10:00:00Z'\n"_s,
               u"2024-03-01"_s, u"1970-01-01"_s);
        differ("a size over its budget", u"FAIL  dist/main.js: %1KB > maxSize 100KB\n"_s, u"101.2"_s, u"940.7"_s);
        differ("a linter's warning", u"a.js\n%1  18:7  error  no x  no-undef\n\n✖ 1 problem (1 error)\n"_s, {},
               u"  4:7  warning  no console  no-console\n"_s);
        differ("deep in a diff",
               u"FAIL a.test.js\n  ● sum\n\n    expect(received).toEqual(expected)\n\n"_s
                   + u"      a: 1,\n"_s.repeated(40) + u"    + total: %1,\n"_s,
               u"99"_s, u"-99"_s);
        differ("a test's own output", u"1/1 Test #1: cli ...***Failed  0.1 sec\nhelp.txt differs\n%1"_s + test, {},
               u"list.txt differs\n"_s);
        differ("a bare value", u"--- FAIL: ExampleSum (0.00s)\ngot:\n%1\nwant:\n4\nFAIL\n"_s, u"3"_s, u"0"_s);
        differ("spaces in a string", u"FAILED t.py::test_a - assert 'a b' == 'a%1b'\n"_s, u"  "_s, u"    "_s);
        differ("a fixed port", u"FAILED t.py::test_a - OSError: no answer from localhost:%1\n"_s, u"6379"_s, u"5432"_s);
        differ("a temporary file's name", u"FAILED t.py::test_a - OSError: no '/tmp/x1/%1'\n"_s, u"a.pdf"_s,
               u"b.ini"_s);
        differ("a line as the only detail", u"Cart > sum() FAILED\n    java.lang.AssertionError at Cart.java:%1\n"_s,
               u"4"_s, u"9"_s);
        differ("a template's argument",
               u"a.h: In instantiation of 'void put(T) [with T = %1]':\na.h:2:9: error: static assertion failed\n"_s,
               u"Cart"_s, u"Lock"_s);
        differ("the end of a long line",
               u"--- FAIL: TestSum (0.00s)\n    a_test.go:3: got "_s + u"word "_s.repeated(400) + u"%1\n"_s, u"99"_s,
               u"nil"_s);
        const auto same = [](const char *name, const QString &output, const QString &onBase, const QString &here) {
            QTest::newRow(name) << output.arg(onBase) << output.arg(here) << true;
        };
        same("a mock's id", u"FAILED t.py::test_a - assert <Mock id='%1'> == 42\n"_s, u"140213456789012"_s,
             u"139877123400976"_s);
        same("a very short test", u"  Failed Cart.Sum [%1 ms]\n  Error Message:\n   Values differ\n"_s, u"37"_s,
             u"< 1"_s);
        same("a linker's offset", u"a.cpp:(.text+0x%1): undefined reference to `sum()'\n"_s, u"723"_s, u"b1e"_s);
        same("more passing tests",
             u"FAIL: test_a (t.T.test_a)\nAssertionError: 3 != 4\n\nRan %1 tests in 0.1s\n\nFAILED (failures=1)\n"_s,
             u"25"_s, u"27"_s);
        same("a free port", u"FAILED t.py::test_a - OSError: no answer from localhost:%1\n"_s, u"41234"_s, u"50112"_s);
        same("a mirror", u"E: Failed to fetch a.deb  404  Not Found [IP: 127.0.0.%1 80]\n"_s, u"1"_s, u"2"_s);
        same(
            "a passing test's title",
            u"  cart\n%1    1) sum\n\n  1 failing\n\n  1) cart\n       sum:\n\n      AssertionError: expected 3 to equal 4\n"_s,
            {}, u"    ✔ returns an error\n"_s);
        same("a parallel build", u"a.c:1:1: error: no x\n%1make: *** [Makefile:4: all] Error 1\n"_s, {},
             u"make[2]: *** Waiting for unfinished jobs....\n"_s);
        QTest::newRow("other figures")
            << QString(test + u"Total time: 37.4 s\n9 tasks: 9 executed\nhttps://127.0.0.1/s/abc\n"_s)
            << QString(test + u"Total time: 01:14 min\n9 tasks: 7 executed, 2 from cache\nhttps://127.0.0.1/s/xyz\n"_s)
            << true;
    }

    void otherLinesBesideAnInheritedFailureLeaveADoubt()
    {
        QFETCH(QString, onBase);
        QFETCH(QString, here);
        QFETCH(bool, isSure);
        const auto logOf = [](const QString &output) -> QByteArray {
            return "##[group]Run ./check\n##[endgroup]\n" + output.toUtf8()
                + "##[error]Process completed with exit code 1.\n";
        };
        const Run base = run(2, {job(u"test"_s, failed)}, noon - 4h);
        const PullRequest pull = pullRequest(1, u"head"_s, base.commit, noon - 3h);
        const Run own = runOf(pull, run(3, {job(u"test"_s, failed)}, noon - 2h));
        Sandbox box({run(1, {job(u"test"_s)}, noon - 5h), base, own});
        box.github->codeHost.pulls.push_back(pull);
        box.github->downloads[qint64(base.jobs.front().id)] = logOf(onBase);
        box.github->downloads[qint64(own.jobs.front().id)] = logOf(here);
        QVERIFY(box.sync().problems.empty());

        const SnapshotPtr snapshot = box.snapshot();
        const PullCheck &check = snapshot->findPull(1)->checks.at(0);
        QCOMPARE(check.blame() == Blame::Inherited && !check.isProbable(), isSure);
    }
};

RUNBOARD_TEST(RealBlameTest)

} // namespace runboard::test

#include "realblame_test.moc"
