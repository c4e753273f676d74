#include "tests/support/stories.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/charts/heatmapview.h"

#include <QLabel>
#include <QLineEdit>

namespace runboard::test {

/// Wide and noisy CI on the Overview, the Matrix, Pull requests and Readiness.
class FirstScreenTest : public QObject
{
    Q_OBJECT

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
    void onlyWorkflowsThatPassAreFoldedAway()
    {
        std::vector<Run> runs;
        for (qint64 number = 1; number <= 12; ++number) {
            Run &each = runs.emplace_back(run(number, {job(u"a"_s, number % 2 == 0 ? failed : passed)}));
            each.workflowId = QString::number(number);
            each.workflow = u"Workflow "_s + each.workflowId;
        }
        Sandbox box(runs);
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        QCOMPARE(user.rowCount(u"Workflows"_s), 6);
        QCOMPARE(user.cell(u"Projects"_s, 0), u"acme/app · 6");
        QCOMPARE(user.cell(u"Pages"_s, 2), u"Problems · 6");
        user.click(u"▸ 6 more workflows, all passing"_s);
        QCOMPARE(user.rowCount(u"Workflows"_s), 12);
    }

    void theMatrixOpensOnWhatFailsAndFoldsWhatIsQuiet()
    {
        Sandbox box({wideRun(1, passed), wideRun(2, failed)});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Matrix);
        VERIFY_CONTAINS(user.find<QLabel>(u"jobName"_s)->text(), u"test (arm");
        user.click(u"build: 0 of 15 jobs failed"_s);
        VERIFY_CONTAINS(user.find<QLabel>(u"jobName"_s)->text(), u"build (");

        user.open(Tab::History);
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
        user.window.goTo(*placeNamed(u"readiness"_s));
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.text(), u"main at c2fffff is blocked by CI.");
        QCOMPARE(user.rowCount(u"Problem"_s), 1);
        user.find<QLineEdit>(u"Is a commit ready?"_s)->clear();
        QTest::keyClicks(user.find<QLineEdit>(u"Is a commit ready?"_s), u"c1ff"_s);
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
        user.open(Tab::Pulls);
        QCOMPARE(user.rowCount(u"Pull requests"_s), 2);
        user.click(u"Mine"_s);
        QCOMPARE(user.rowCount(u"Pull requests"_s), 2);
        VERIFY_CONTAINS(user.cell(u"Pull requests"_s, 0, 1), u"Needs you");
        user.click(u"Re-run flaky only…"_s);
        user.click(u"Re-run flaky only"_s);
        QTRY_COMPARE(box.github->count(u"/jobs/%1/rerun"_s.arg(qint64(own.jobs.at(1).id))), 1);
        QCOMPARE(box.github->count(u"rerun"_s), 1);
    }

    void theCommitGridOpensWhereItFailsAndLeadsToTheJob()
    {
        Run docs = run(3, {}, noon + 3min);
        docs.workflowId = u"2"_s;
        docs.workflow = u"Docs"_s;
        docs.commit = wideRun(2, failed).commit;
        docs.status = run(3, {job(u"a"_s, failed)}).status;
        Sandbox box({wideRun(1, passed), wideRun(2, failed), docs});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Commits);
        auto *view = user.find<HeatmapView>(u"Commits"_s);
        const HeatGrid &grid = view->heatmap().grid();
        const auto latestRow = [&] {
            QStringList cells;
            for (int column = 0; column < std::ssize(grid.columns); ++column) {
                if (const HeatGrid::Cell *cell = grid.at(0, column))
                    cells.append(grid.columns[size_t(column)].levels.first() + u'=' + outcomeKey(cell->ref.outcome()));
            }
            return cells.join(u", ");
        };
        QCOMPARE(grid.rows.size(), 2);
        VERIFY_CONTAINS(user.text(), u"main has been red for 1 commit.");
        // A run that failed before it had any job is red too.
        VERIFY_CONTAINS(latestRow(), u"arm · 3.13=failed, 10 others=passed, build=passed, Docs=failed");

        user.click(u"Commits"_s, 0, 2);
        VERIFY_CONTAINS(user.find<QLabel>(u"jobName"_s)->text(), u"test (arm, 3.9");
        emit view->activated(view->model()->index(0, 0));
        QVERIFY(user.settle());
        QCOMPARE(latestRow(), u"CI=failed, Docs=failed");
        user.click(u"Only failing columns"_s);
        QVERIFY(!latestRow().contains(u"passed") && latestRow().count(u"failed") == 6);
    }

    void aFailedRunOpensOnItsErrorsWithTheirBlame()
    {
        const Job old = job(u"b"_s, failed, {u"io.c:3:1: error: no hdf5.h"_s});
        const PullRequest pull = pullRequest(7, u"head"_s, u"base"_s, noon - 2h);
        const Run own =
            runOf(pull, run(2, {job(u"a"_s, failed, {u"net.c:9:1: error: no socket.h"_s}), old}, noon - 1h));
        Sandbox box({run(1, {job(u"a"_s), old}, noon - 5h), own});
        box.github->codeHost.pulls = {pull};
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.window.goTo(Place::ofRun({own.id}));
        QVERIFY(user.settle());
        const QString text = user.text();
        QVERIFY2(text.contains(QRegularExpression(u"New here\\n.*no socket.h[\\s\\S]*from main\\n.*no hdf5.h"_s)),
                 qPrintable(text));
        user.click(u"Show the problem"_s);
        VERIFY_CONTAINS(user.cell(u"Problems"_s, user.find<QAbstractItemView>(u"Problems"_s)->currentIndex().row(), 1),
                        u"no socket.h");
    }

    void aNotificationLeadsToItsProblemWhateverFilterWasLeftOn()
    {
        Sandbox box(runsOf(u"a A A"_s));
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        const Finding broken = user.snapshot()->findings.at(0);
        Selection elsewhere = user.session.selection();
        elsewhere.branch = u"other"_s;
        user.session.select(elsewhere);
        user.window.openNotice({.project = *elsewhere.project, .problem = broken.key});
        QVERIFY(user.settle());
        QCOMPARE(user.find<QAbstractItemView>(u"Problems"_s)->currentIndex().data(KeyRole), broken.key);
        VERIFY_CONTAINS(user.text(), u"Which change did it");
    }
};

RUNBOARD_TEST(FirstScreenTest)

} // namespace runboard::test

#include "firstscreen_test.moc"
