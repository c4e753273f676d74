#include "models/items/annotationmodel.h"
#include "models/items/artifactmodel.h"
#include "models/items/cancellationmodel.h"
#include "models/items/deprecationmodel.h"
#include "models/items/findingmodel.h"
#include "models/items/heatmapmodel.h"
#include "models/items/jobtablemodel.h"
#include "models/items/pagelistmodel.h"
#include "models/items/projectlistmodel.h"
#include "models/items/runfilterproxy.h"
#include "models/items/timelinemodel.h"
#include "models/items/workflowstripmodel.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace runboard::test {

class ItemModelsTest : public QObject
{
    Q_OBJECT

    /// Some of eight runs, with some of five jobs in any state, so that rows come, go and change places.
    static BoardPtr randomBoard(QRandomGenerator &dice)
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
        return boardOf(runs);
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
    template <typename Model>
    static void survivesRefreshes(const std::function<void(Model &, const BoardPtr &)> &show)
    {
        Model model;
        SortProxy sorted(&model);
        const QAbstractItemModelTester tester(&model);
        const QAbstractItemModelTester proxyTester(&sorted);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        sorted.sort(0);
        QRandomGenerator dice(1);
        for (int round = 0; round < 25; ++round) {
            const QPersistentModelIndex held = model.index(model.rowCount() / 2, 0);
            const QVariant key = held.data(KeyRole);
            const BoardPtr board = randomBoard(dice);
            show(model, board);

            Model fresh;
            show(fresh, board);
            QCOMPARE(outline(model), outline(fresh));
            const bool remains =
                key.isValid() && !fresh.match(fresh.index(0, 0), KeyRole, key, 1, Qt::MatchExactly).isEmpty();
            QCOMPARE(held.data(KeyRole), remains ? key : QVariant());
        }
        QVERIFY(resets.isEmpty());
    }

private slots:
    void runs() { survivesRefreshes<RunListModel>(&RunListModel::setBoard); }
    void cancellations() { survivesRefreshes<CancellationModel>(&CancellationModel::setBoard); }
    void deprecations() { survivesRefreshes<DeprecationModel>(&DeprecationModel::setBoard); }
    void jobs() { survivesRefreshes<JobTableModel>(&JobTableModel::setBoard); }

    void annotations()
    {
        survivesRefreshes<AnnotationModel>(
            [](AnnotationModel &model, const BoardPtr &board) { model.setGroups(board->annotations, noon, board); });
    }

    void timeline()
    {
        survivesRefreshes<TimelineModel>(
            [](TimelineModel &model, const BoardPtr &board) { model.setRun(board->runs.front(), 1, noon); });
    }

    void artifacts()
    {
        survivesRefreshes<ArtifactModel>([](ArtifactModel &model, const BoardPtr &board) {
            std::vector<Artifact> artifacts;
            for (const RunPtr &run : board->runs)
                artifacts.push_back({run->run.id.value, run->run.title});
            model.setArtifacts(artifacts);
        });
    }

    void projects()
    {
        survivesRefreshes<ProjectListModel>([](ProjectListModel &model, const BoardPtr &board) {
            std::vector<ProjectState> states;
            for (const RunPtr &run : board->runs)
                states.push_back(
                    {{.id = ProjectId(run->run.number), .name = run->run.title}, {}, {}, isFailure(run->outcome)});
            model.setProjects(states, noon);
        });
    }

    void findings()
    {
        survivesRefreshes<FindingModel>([](FindingModel &model, const BoardPtr &board) {
            std::vector<FindingModel::Item> items;
            for (const Finding &finding : board->findings)
                items.push_back({.finding = finding});
            model.setItems(items);
        });
    }

    void workflowStrips()
    {
        survivesRefreshes<WorkflowStripModel>([](WorkflowStripModel &model, const BoardPtr &board) {
            model.setStrips(overviewOf({&board, 1}).workflows, noon);
        });
    }

    void pages()
    {
        survivesRefreshes<PageListModel>([](PageListModel &model, const BoardPtr &board) {
            model.setPages({{u"Runs"_s, std::ssize(board->runs)}});
        });
    }

    void aHeatmapCellKeepsItsJob()
    {
        HeatmapModel model;
        const QAbstractItemModelTester tester(&model);
        QRandomGenerator dice(2);
        for (int round = 0; round < 25; ++round) {
            const QPersistentModelIndex held = model.indexOf({run(0, {}).id, run(0, {job({})}).jobs[0].id});
            const BoardPtr board = randomBoard(dice);
            model.setGrid(historyGrid(board->runs, u"1"_s, board->jobs), board);
            model.setMeasure(Measure(round % 4));
            QCOMPARE(model.columnCount(), std::ssize(board->runs));
            QCOMPARE(held.data(Qt::AccessibleTextRole).toString().startsWith(u"lint CI #0"), round > 0);
        }
    }

    void filtersRunsBySeveralOutcomesWordsAndDay()
    {
        RunListModel model;
        RunFilterProxy filter(&model);
        const QAbstractItemModelTester tester(&filter);
        model.setBoard(boardOf({run(1, {job(u"a"_s)}, noon - Days(1)), run(2, {job(u"a"_s, failed, {u"Kaboom"_s})}),
                                run(3, {job(u"a"_s, cancelled)})}));
        const auto countFor = [&](const RunCriteria &criteria) {
            filter.setCriteria(criteria);
            return filter.rowCount();
        };
        QCOMPARE(countFor({.outcomes = {Outcome::Failed, Outcome::Cancelled}}), 2);
        QCOMPARE(countFor({.words = {u"kaboom"_s, u"#2"_s}}), 1);
        QCOMPARE(countFor({.words = {u"C3FF"_s}}), 1);
        QCOMPARE(countFor({.created = TimeRange{noon - Days(1), noon}}), 1);
    }

    void textFromAServerStaysText()
    {
        Run hostile = run(1, {job(u"a"_s)});
        hostile.title = u"<img src=x>\x1b[2J\nnext"_s;
        RunListModel model;
        model.setBoard(boardOf({hostile}));
        const QModelIndex title = model.index(0, RunListModel::TitleColumn);
        QCOMPARE(title.data().toString(), u"<img src=x> next");
        VERIFY_CONTAINS(title.data(Qt::ToolTipRole).toString(), u"&lt;img");
    }
};

RUNBOARD_TEST(ItemModelsTest)

} // namespace runboard::test

#include "itemmodels_test.moc"
