#include "models/analysis/heatmaps/historygrid.h"
#include "models/items/annotationmodel.h"
#include "models/items/artifactmodel.h"
#include "models/items/cancellationmodel.h"
#include "models/items/deprecationmodel.h"
#include "models/items/findingmodel.h"
#include "models/items/heatmapmodel.h"
#include "models/items/jobtablemodel.h"
#include "models/items/pagelistmodel.h"
#include "models/items/projectlistmodel.h"
#include "models/items/runlistmodel.h"
#include "models/items/sortproxy.h"
#include "models/items/timelinemodel.h"
#include "models/items/workflowstripmodel.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace runboard::test {

class ItemModelsTest : public QObject
{
    Q_OBJECT

    /// Some of eight runs, with some of five jobs in any state, so that rows come, go and change places.
    static SnapshotPtr randomSnapshot(QRandomGenerator &dice)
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
        return snapshotOf(runs);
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
    static void survivesRefreshes(const std::function<void(Model &, const SnapshotPtr &)> &show)
    {
        Model model;
        SortProxy sorted(&model);
        const QAbstractItemModelTester tester(&model);
        const QAbstractItemModelTester proxyTester(&sorted);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        sorted.sort(0);
        QRandomGenerator dice(1);
        int roundsWithRows = 0;
        for (int round = 0; round < 25; ++round) {
            const QPersistentModelIndex held = model.index(model.rowCount() / 2, 0);
            const QVariant key = held.data(KeyRole);
            const SnapshotPtr snapshot = randomSnapshot(dice);
            show(model, snapshot);

            Model fresh;
            show(fresh, snapshot);
            QCOMPARE(outline(model), outline(fresh));
            roundsWithRows += int(model.rowCount() > 0);
            const bool remains =
                key.isValid() && !fresh.match(fresh.index(0, 0), KeyRole, key, 1, Qt::MatchExactly).isEmpty();
            QCOMPARE(held.data(KeyRole), remains ? key : QVariant());
        }
        QVERIFY(resets.isEmpty() && roundsWithRows > 10);
    }

private slots:
    void runs()
    {
        survivesRefreshes<RunListModel>(
            [](RunListModel &model, const SnapshotPtr &snapshot) { model.setRuns(snapshot->listItems, noon); });
    }
    void cancellations()
    {
        survivesRefreshes<CancellationModel>([](CancellationModel &model, const SnapshotPtr &snapshot) {
            model.setGroups(snapshot->cancellations, noon);
        });
    }
    void deprecations()
    {
        survivesRefreshes<DeprecationModel>(
            [](DeprecationModel &model, const SnapshotPtr &snapshot) { model.setItems(snapshot->deprecations, noon); });
    }
    void jobs()
    {
        survivesRefreshes<JobTableModel>(
            [](JobTableModel &model, const SnapshotPtr &snapshot) { model.setJobs(snapshot->jobs); });
    }

    void annotations()
    {
        survivesRefreshes<AnnotationModel>(
            [](AnnotationModel &model, const SnapshotPtr &snapshot) { model.setGroups(snapshot->annotations, noon); });
    }

    void timeline()
    {
        survivesRefreshes<TimelineModel>(
            [](TimelineModel &model, const SnapshotPtr &snapshot) { model.setRun(snapshot->runs.front(), 1, noon); });
    }

    void artifacts()
    {
        survivesRefreshes<ArtifactModel>([](ArtifactModel &model, const SnapshotPtr &snapshot) {
            std::vector<Artifact> artifacts;
            for (const ExplainedRunPtr &run : snapshot->runs)
                artifacts.push_back({run->run.id.value, run->run.title});
            model.setArtifacts(artifacts);
        });
    }

    void projects()
    {
        survivesRefreshes<ProjectListModel>([](ProjectListModel &model, const SnapshotPtr &snapshot) {
            std::vector<ProjectState> states;
            for (const ExplainedRunPtr &run : snapshot->runs)
                states.push_back({{.id = ProjectId(run->run.number), .name = run->run.title},
                                  {},
                                  isFailure(run->outcome) ? snapshot->state.branches : std::vector<BranchState>()});
            model.setProjects(states, noon);
        });
    }

    void findings()
    {
        survivesRefreshes<FindingModel>([](FindingModel &model, const SnapshotPtr &snapshot) {
            std::vector<FindingModel::Item> items;
            for (const Finding &finding : snapshot->findings)
                items.push_back({.finding = finding});
            model.setItems(items);
        });
    }

    void workflowStrips()
    {
        survivesRefreshes<WorkflowStripModel>([](WorkflowStripModel &model, const SnapshotPtr &snapshot) {
            std::vector<WorkflowStrip> strips;
            for (const RunListItem &run : snapshot->listItems)
                strips.push_back(
                    {.id = run.run.id.value, .name = run.run.title, .runs = {run}, .outcome = run.outcome});
            model.setStrips(strips, noon);
        });
    }

    void pages()
    {
        survivesRefreshes<PageListModel>([](PageListModel &model, const SnapshotPtr &snapshot) {
            model.setCounts({{PageKey::Runs, std::ssize(snapshot->runs)}});
        });
    }

    void aHeatmapCellKeepsItsJob()
    {
        HeatmapModel model;
        const QAbstractItemModelTester tester(&model);
        QRandomGenerator dice(2);
        for (int round = 0; round < 25; ++round) {
            const QPersistentModelIndex held = model.indexOf({run(0, {}).id, run(0, {job({})}).jobs[0].id});
            const SnapshotPtr snapshot = randomSnapshot(dice);
            model.setGrid(historyGrid(snapshot->runs));
            model.setMeasure(Measure(round % 4));
            QCOMPARE(model.columnCount(), std::ssize(snapshot->runs));
            QCOMPARE(held.data(Qt::AccessibleTextRole).toString().startsWith(u"lint CI #0"), round > 0);
        }
    }

    void textFromAServerStaysText()
    {
        Run hostile = run(1, {job(u"a"_s)});
        hostile.title = u"<img src=x>\x1b[2J\nnext"_s;
        RunListModel model;
        model.setRuns(snapshotOf({hostile})->listItems, noon);
        const QModelIndex title = model.index(0, RunListModel::TitleColumn);
        QCOMPARE(title.data().toString(), u"<img src=x> next");
        VERIFY_CONTAINS(title.data(Qt::ToolTipRole).toString(), u"&lt;img");
    }
};

RUNBOARD_TEST(ItemModelsTest)

} // namespace runboard::test

#include "itemmodels_test.moc"
