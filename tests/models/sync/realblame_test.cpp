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
};

RUNBOARD_TEST(RealBlameTest)

} // namespace runboard::test

#include "realblame_test.moc"
