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

    void otherWordsAfterAnInheritedFailureLeaveADoubt_data()
    {
        QTest::addColumn<QByteArray>("onBase");
        QTest::addColumn<QByteArray>("here");
        QTest::addColumn<bool>("isSure");
        QTest::newRow("a second tool") << QByteArray() << QByteArray("schema is stale\n") << false;
        QTest::newRow("a bare file") << QByteArray("cart/old.go\n") << QByteArray("cart/old.go\ncart/new.go\n")
                                     << false;
        QTest::newRow("other figures")
            << QByteArray("Total time: 37.4 s\n9 tasks: 9 executed\nhttps://127.0.0.1/s/abc\n")
            << QByteArray("Total time: 01:14 min\n9 tasks: 7 executed, 2 from cache\nhttps://127.0.0.1/s/xyz\n")
            << true;
    }

    void otherWordsAfterAnInheritedFailureLeaveADoubt()
    {
        QFETCH(QByteArray, onBase);
        QFETCH(QByteArray, here);
        QFETCH(bool, isSure);
        const auto logEndingIn = [](const QByteArray &ending) -> QByteArray {
            return "FAILED tests/test_cart.py::test_sum - assert 3 == 4\n=== 1 failed in 0.03s ===\n" + ending
                + "##[error]Process completed with exit code 1.\n";
        };
        const Run base = run(2, {job(u"test"_s, failed)}, noon - 4h);
        const PullRequest pull = pullRequest(1, u"head"_s, base.commit, noon - 3h);
        const Run own = runOf(pull, run(3, {job(u"test"_s, failed)}, noon - 2h));
        Sandbox box({run(1, {job(u"test"_s)}, noon - 5h), base, own});
        box.github->codeHost.pulls.push_back(pull);
        box.github->downloads[qint64(base.jobs.front().id)] = logEndingIn(onBase);
        box.github->downloads[qint64(own.jobs.front().id)] = logEndingIn(here);
        QVERIFY(box.sync().problems.empty());

        const SnapshotPtr snapshot = box.snapshot();
        const PullCheck &check = snapshot->findPull(1)->checks.at(0);
        QCOMPARE(check.blame(), Blame::Inherited);
        QCOMPARE(check.isProbable(), !isSure);
    }
};

RUNBOARD_TEST(RealBlameTest)

} // namespace runboard::test

#include "realblame_test.moc"
