#include "models/analysis/heatmaps/historygrid.h"
#include "models/items/heatmapmodel.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/testing.h"

#include "models/items/tablemodel.h"
#include "models/topics/jobs/timeline.h"
#include "models/topics/topics.h"
#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace runboard::test {

class ItemModelsTest : public QObject
{
    Q_OBJECT

    /// Some of eight runs, with some of five jobs in any state, so that rows come, go and change places.
    static std::vector<Run> randomRuns(QRandomGenerator &dice)
    {
        const QStringList states{passed, failed, cancelled};
        const QStringList messages{u"boom"_s, u"The run was canceled by @ana."_s, u"The action has timed out."_s,
                                   u"Input 'a' is deprecated"_s, u"Input 'b' is deprecated"_s};
        std::vector<Run> runs{run(0, {job(u"lint"_s)})};
        for (int number = 1; number <= 8; ++number) {
            std::vector<Job> jobs;
            for (int shard = 0; shard < 5; ++shard) {
                if (dice.bounded(3) > 0)
                    jobs.push_back(job(u"t (%1)"_s.arg(shard), states[dice.bounded(3)], {messages[dice.bounded(5)]}));
            }
            if (dice.bounded(3) > 0)
                runs.push_back(run(number, jobs, noon + dice.bounded(50) * 1min));
        }
        return runs;
    }

    static QStringList outline(const QAbstractItemModel &model, const QModelIndex &parent = {})
    {
        QStringList lines;
        for (int row = 0; row < model.rowCount(parent); ++row) {
            for (int column = 0; column < model.columnCount(parent); ++column)
                lines.append(model.index(row, column, parent).data(Qt::AccessibleTextRole).toString());
            lines += outline(model, model.index(row, 0, parent));
        }
        return lines;
    }

    /// After any series of refreshes the model equals a fresh one, was never reset, and its indexes kept their rows.
    using TableOf = std::function<Table(Index &, const ScopePtr &)>;
    static void survivesRefreshes(const TableOf &tableOf)
    {
        TableModel model;
        SortProxy sorted(&model);
        const QAbstractItemModelTester tester(&model);
        const QAbstractItemModelTester proxyTester(&sorted);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        sorted.sort(0);
        QRandomGenerator dice(1);
        int roundsWithRows = 0;
        for (int round = 0; round < 12; ++round) {
            const QPersistentModelIndex held = model.index(model.rowCount() / 2, 0);
            const QVariant key = held.data(KeyRole);
            StoredProject stored(randomRuns(dice));
            const Table table = tableOf(stored.index, stored.scope());
            model.setTable(table);
            TableModel fresh;
            fresh.setTable(table);
            QCOMPARE(outline(model), outline(fresh));
            roundsWithRows += int(model.rowCount() > 0);
            const bool remains = key.isValid() && std::ranges::count(table.rows, key.toString(), &Table::Row::key) > 0;
            QCOMPARE(held.data(KeyRole), remains ? key : QVariant());
        }
        // The first table brings the columns.
        QVERIFY(resets.size() == 1 && roundsWithRows > 5);
    }

private slots:
    void everyListSurvivesRefreshes_data()
    {
        QTest::addColumn<int>("tab");
        for (const Tab tab : {Tab::Problems, Tab::Errors, Tab::Annotations, Tab::Deprecations, Tab::Runs,
                              Tab::Cancellations, Tab::Trends, Tab::Cost})
            QTest::newRow(qPrintable(topicOf(tab).name)) << int(tab);
    }

    void everyListSurvivesRefreshes()
    {
        QFETCH(int, tab);
        survivesRefreshes(
            [tab](Index &index, const ScopePtr &scope) { return must(topicOf(Tab(tab)).ask(index, {{scope}})).table; });
    }

    void aTreeSurvivesRefreshes()
    {
        survivesRefreshes([](Index &index, const ScopePtr &scope) {
            return timelineOf(*Snapshot::of(index, scope).runs.front(), 1, noon).table;
        });
    }

    void aHeatmapCellKeepsItsJob()
    {
        HeatmapModel model;
        const QAbstractItemModelTester tester(&model);
        QRandomGenerator dice(2);
        for (int round = 0; round < 25; ++round) {
            const QPersistentModelIndex held = model.indexOf({run(0, {}).id, run(0, {job({})}).jobs[0].id});
            const SnapshotPtr snapshot = snapshotOf(randomRuns(dice));
            model.setGrid(historyGrid(snapshot->runs));
            model.setMeasure(Measure(round % 4));
            QCOMPARE(model.columnCount(), std::ssize(snapshot->runs));
            QCOMPARE(held.data(Qt::AccessibleTextRole).toString().startsWith(u"lint CI run 0"), round > 0);
        }
    }

    void textFromAServerStaysText()
    {
        Run hostile = run(1, {job(u"a"_s)});
        hostile.title = u"<img src=x>\x1b[2J\nnext"_s;
        StoredProject stored({hostile});
        TableModel model;
        model.setTable(must(topicOf(Tab::Runs).ask(stored.index, {{stored.scope()}})).table);
        const QModelIndex title = model.index(0, int(RunCriteria::Order::Title));
        QCOMPARE(title.data().toString(), u"<img src=x> next");
        VERIFY_CONTAINS(title.data(Qt::ToolTipRole).toString(), u"&lt;img");
    }
};

RUNBOARD_TEST(ItemModelsTest)

} // namespace runboard::test

#include "itemmodels_test.moc"
