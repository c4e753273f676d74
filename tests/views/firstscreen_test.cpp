#include "tests/support/stories.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/charts/heatmapview.h"

#include <QLineEdit>

namespace runboard::test {

/// Wide and noisy CI on the Overview, the Matrix, Pull requests and Readiness.
class FirstScreenTest : public QObject
{
    Q_OBJECT

    static int rowsOf(WindowDriver &user, const QString &view)
    {
        return user.find<QAbstractItemView>(view)->model()->rowCount();
    }

    /// Two matrices of 15 jobs. With `status` failed, the second's arm jobs fail.
    static Run wideRun(qint64 number, const QString &status)
    {
        std::vector<Job> jobs;
        for (const QString &kind : {u"build"_s, u"test"_s}) {
            for (const QString &machine : {u"x64"_s, u"arm"_s, u"ppc"_s}) {
                for (const QString &python : {u"3.9"_s, u"3.10"_s, u"3.11"_s, u"3.12"_s, u"3.13"_s})
                    jobs.push_back(
                        job(u"%1 (%2, %3%4)"_s.arg(kind, machine, python, kind == u"test" ? u", unit"_s : QString()),
                            kind == u"test" && machine == u"arm" ? status : passed));
            }
        }
        return run(number, jobs, noon + number * 1min);
    }

private slots:
    void workflowsAndFindingsBeyondTheFirstScreenFold()
    {
        std::vector<Run> runs;
        for (qint64 number = 1; number <= 12; ++number) {
            Run &each = runs.emplace_back(run(number, {job(u"a"_s, failed)}));
            each.workflowId = QString::number(number);
            each.workflow = u"Workflow "_s + each.workflowId;
        }
        Sandbox box(runs);
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        QCOMPARE(rowsOf(user, u"Workflows"_s), 4);
        QVERIFY(rowsOf(user, u"Findings"_s) <= 8);
        user.click(u"▸ 8 more workflows, 8 failing"_s);
        QCOMPARE(rowsOf(user, u"Workflows"_s), 12);
    }

    void theMatrixOpensOnWhatFailsAndFoldsWhatIsQuiet()
    {
        Sandbox box({wideRun(1, passed), wideRun(2, failed)});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(PageKey::Matrix);
        VERIFY_CONTAINS(user.find<QLabel>(u"jobName"_s)->text(), u"test (arm");
        user.click(u"build: 0 of 15 jobs failed"_s);
        VERIFY_CONTAINS(user.find<QLabel>(u"jobName"_s)->text(), u"build (");

        auto *history = user.find<HeatmapView>(u"History of jobs"_s);
        const int folded = history->model()->rowCount();
        QVERIFY(folded < 30);
        emit history->activated(history->model()->index(folded - 1, 0));
        QVERIFY(history->model()->rowCount() > 30);
    }

    void readinessJudgesTheBranchOrATypedCommit()
    {
        Sandbox box(runsOf(u"a A"_s));
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(PageKey::Readiness);
        VERIFY_CONTAINS(user.text(), u"main at c2fffff is blocked by CI.");
        QCOMPARE(rowsOf(user, u"What blocks it"_s), 1);
        QTest::keyClicks(user.find<QLineEdit>(u"Commit"_s), u"c1ff"_s);
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.text(), u"c1fffff is ready.");
    }

    void onlyTheFlakesOfMyPullRequestAreRunAgain()
    {
        const Job flake = job(u"b"_s, failed, {u"the port is taken"_s});
        PullRequest mine = pullRequest(7, u"head"_s, u"base"_s, noon - 2h);
        mine.author = FakeGitHub::login;
        const Run own = runOf(mine, run(2, {job(u"a"_s, failed, {u"a real bug"_s}), flake}, noon - 1h));
        Sandbox box({rerun(run(1, {job(u"a"_s), flake}, noon - 5h), {job(u"b"_s)}), own});
        box.github->codeHost.pulls = {mine, pullRequest(8, u"other"_s, u"base"_s, noon - 1h)};
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(PageKey::Pulls);
        QCOMPARE(rowsOf(user, u"Pull requests"_s), 2);
        user.click(u"Mine"_s);
        QCOMPARE(rowsOf(user, u"Pull requests"_s), 1);
        user.click(u"Re-run flaky only…"_s);
        user.click(u"Re-run flaky only"_s);
        QTRY_COMPARE(box.github->count(u"/jobs/%1/rerun"_s.arg(qint64(own.jobs.at(1).id))), 1);
        QCOMPARE(box.github->count(u"rerun"_s), 1);
    }
};

RUNBOARD_TEST(FirstScreenTest)

} // namespace runboard::test

#include "firstscreen_test.moc"
