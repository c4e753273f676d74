#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/charts/heatmapview.h"

#include <QGraphicsView>
#include <QListWidget>
#include <QScrollBar>
#include <QTreeView>

namespace runboard::test {

class WindowTest : public QObject
{
    Q_OBJECT

    static Run matrixRun(qint64 number, Time created)
    {
        return run(number,
                   {job(u"t (linux, gcc)"_s), job(u"t (linux, clang)"_s),
                    job(u"t (macos, gcc)"_s, failed, {u"no such header"_s}), job(u"t (macos, clang)"_s)},
                   created);
    }

private slots:
    void aMissingIndexIsRebuiltWithProgressAndNoPartialAnswer()
    {
        std::vector<Run> runs;
        for (int number = 1; number <= 520; ++number)
            runs.push_back(
                run(number, {job(u"build"_s, number > 490 ? failed : passed)}, noon - 1min * (600 - number)));
        Sandbox box(runs);
        QVERIFY(box.sync().problems.empty());
        QVERIFY(QDir(box.folder.filePath(u"cache"_s)).removeRecursively());
        WindowDriver driver(box, FakeGitHub::token);
        QString said;
        std::set<int> counts;
        connect(&driver.session.queries(), &Queries::progressChanged, &driver.window, [&] { said += driver.text(); });
        connect(&driver.session, &Session::scopeChanged, &driver.window,
                [&] { counts.insert(driver.session.scope() ? driver.session.scope()->runCount() : 520); });
        QVERIFY(driver.settle());

        VERIFY_CONTAINS(said, u"Indexing acme/app: 48 of");
        QCOMPARE(counts, std::set{520});
        QCOMPARE(driver.snapshot()->findings.at(0).firstBad, runs[490].commit);

        driver.open(Tab::Runs);
        auto *list = driver.find<QAbstractItemView>(u"Runs"_s);
        QCOMPARE(list->model()->rowCount(), 40);
        list->scrollToBottom();
        QTRY_COMPARE(list->model()->rowCount(), 80);
    }

    void fromAnAddressToAJob()
    {
        Sandbox box({matrixRun(1, noon - 1h), matrixRun(2, noon)});
        box.github->isPrivate = true;
        WindowDriver user(box);
        QVERIFY(user.settle());

        QTest::keyClicks(user.find(u"address"_s), box.github.address() + u"/pulls"_s);
        user.click(u"Add project"_s);
        QTRY_VERIFY(user.text().contains(u"a private repository needs a token"));
        VERIFY_CONTAINS(user.text(), u"No token found");
        VERIFY_CONTAINS(user.text(), u"the scope repo");
        VERIFY_CONTAINS(user.text(), u"Without one there are no logs");
        VERIFY_CONTAINS(user.find(u"Make a token"_s)->toolTip(), box.github.host() + u"/settings/tokens/new"_s);
        user.click(u"Enter a token"_s);
        QTest::keyClicks(user.find(u"token"_s), QString::fromUtf8(FakeGitHub::token));
        user.click(u"Add project"_s);
        QTRY_VERIFY(user.text().contains(u"2 runs stored"));
        QCOMPARE(user.keychain.secrets.value(box.github.host()), FakeGitHub::token);

        user.open(Tab::Matrix);
        QCOMPARE(user.find<QLabel>(u"jobName"_s)->text(), u"t (macos, gcc)");
        user.click(u"Matrix of the run"_s, 0, 0);
        QCOMPARE(user.find<QLabel>(u"jobName"_s)->text(), u"t (linux, clang)");
        user.open(Tab::History);
        user.click(u"History of jobs"_s, 0, 0);
        user.click(u"Open run"_s);
        VERIFY_CONTAINS(user.text(), u"CI run 1 ");
        user.click(u"Timeline"_s);
        VERIFY_CONTAINS(user.text(), u"Failed in “Build” after 1m 00s");
        QCOMPARE(user.rowCount(u"Timeline of jobs"_s), 4);
    }

    void aRunsAddressOpensThatRun()
    {
        Sandbox box(history(3, 1));
        WindowDriver user(box);
        QVERIFY(user.settle());
        QTest::keyClicks(user.find(u"address"_s), box.github.address() + u"/actions/runs/5000000002"_s);
        user.click(u"Add project"_s);
        QTRY_VERIFY(user.text().contains(u"Change 2"));
        QTRY_VERIFY(user.text().contains(u"no artifacts"));
    }

    void aRefreshKeepsSelectionAndScrollPosition()
    {
        Sandbox box(history(35, 1));
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Runs);
        auto *list = user.find<QTreeView>(u"Runs"_s);
        list->setCurrentIndex(list->model()->index(30, 2));
        const QVariant selected = list->currentIndex().data(KeyRole);
        const int top = list->visualRect(list->currentIndex()).top();

        box.github->runs.push_back(run(61, {job(u"a"_s)}, noon + 1h));
        user.trigger(u"Sync now"_s);
        QCOMPARE(user.rowCount(u"Runs"_s), 36);
        QCOMPARE(list->currentIndex().data(KeyRole), selected);
        QCOMPARE(list->visualRect(list->currentIndex()).top(), top);
    }

    void opensOnStoredDataWhenTheServerFails()
    {
        Sandbox box(history(3, 1));
        box.sync();
        box.now += Days(40);
        box.github->faults = {{u"."_s, {503}}};
        WindowDriver user(box);
        QVERIFY(user.settle());
        user.open(Tab::Runs);
        QCOMPARE(user.rowCount(u"Runs"_s), 3);
        VERIFY_CONTAINS(user.text(), u"Synced 40 days ago");
        VERIFY_CONTAINS(user.text(), u"503");
    }

    void missingAnnotationsAreNotShownAsNone()
    {
        Sandbox box(history(1, 1));
        box.github->forbidsChecks = true;
        box.project();
        WindowDriver user(box);
        QVERIFY(user.settle());
        user.open(Tab::Deprecations);
        VERIFY_CONTAINS(user.text(), u"Not known");
        QVERIFY(!user.text().contains(u"No deprecation"));
    }

    void aPointOfAChartOpensItsRuns()
    {
        Sandbox box({matrixRun(1, noon - Days(3)), matrixRun(2, noon - 1h), matrixRun(3, noon)});
        box.sync();
        WindowDriver user(box);
        QVERIFY(user.settle());
        user.choose(u"Period"_s, u"Last 7 days"_s);
        user.open(Tab::Trends);
        QWidget *chart = user.find<QGraphicsView>(u"Runs a day"_s)->viewport();
        QTest::mouseClick(chart, Qt::LeftButton, {}, {chart->width() * 92 / 100, chart->height() / 2});
        QVERIFY(user.settle());
        QCOMPARE(user.rowCount(u"Runs"_s), 2);
    }

    void movesAnAxisFromColumnsToRows()
    {
        Sandbox box({matrixRun(1, noon)});
        box.sync();
        WindowDriver user(box);
        QVERIFY(user.settle());
        user.open(Tab::Matrix);
        QCOMPARE(user.rowCount(u"Matrix of the run"_s), 2);
        user.trigger(u"os"_s);
        const QAbstractItemModel *grid = user.find<HeatmapView>(u"Matrix of the run"_s)->model();
        QCOMPARE(std::max(grid->rowCount(), grid->columnCount()), 4);
    }

    void limitsAndRemovesAProject()
    {
        Sandbox box(history(3, 1));
        box.github->run(2).workflowId = u"2"_s;
        box.github->run(2).workflow = u"Docs"_s;
        box.sync();
        WindowDriver user(box);
        QVERIFY(user.settle());
        user.open(Tab::Runs);
        user.trigger(u"Choose workflows…"_s);
        user.find<QListWidget>(u"Choices"_s)->item(0)->setCheckState(Qt::Unchecked);
        user.click(u"OK"_s);
        QCOMPARE(user.rowCount(u"Runs"_s), 1);

        user.trigger(u"Remove…"_s);
        user.click(u"Remove"_s);
        VERIFY_CONTAINS(user.text(), u"Paste the address");
    }
};

RUNBOARD_TEST(WindowTest)

} // namespace runboard::test

#include "window_test.moc"
