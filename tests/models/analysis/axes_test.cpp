#include "models/analysis/heatmaps/historygrid.h"
#include "models/analysis/heatmaps/pivot.h"
#include "models/analysis/matrix/axisinference.h"
#include "models/analysis/matrix/joblayouts.h"
#include "models/analysis/matrix/jobname.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/testing.h"

namespace runboard::test {

class AxesTest : public QObject
{
    Q_OBJECT

    /// "axis=a|b axis=c|d; ..." for the matrices of names separated by ";".
    static QString axesOf(const QString &names)
    {
        QStringList matrices;
        for (const Matrix &matrix : inferMatrices(names.split(u';'))) {
            QStringList axes;
            for (qsizetype axis = 0; axis < matrix.axes.size(); ++axis)
                axes.append(matrix.axes[axis] + u'=' + matrix.valuesOf(axis).join(u'|'));
            matrices.append(axes.join(u' '));
        }
        return matrices.join(u"; ");
    }

    static HeatGrid gridOf(const ExplainedRunPtr &run, const Arrangement &wanted = {})
    {
        const JobSet set = jobSets(*run, 1).at(0);
        return pivotGrid(run, set, set.matrix ? arrange(*set.matrix, wanted) : Arrangement(), 4);
    }

    static ExplainedRunPtr runOf(const QString &names)
    {
        std::vector<Job> jobs;
        for (const QString &name : names.split(u';'))
            jobs.push_back(job(name));
        return explained(run(1, jobs));
    }

private slots:
    void splitsValuesWhateverTheyHold()
    {
        QCOMPARE(splitJobName(u"t (a, b (x86, y), , c / d)"_s).values,
                 QStringList({u"a"_s, u"b (x86, y)"_s, QString(), u"c / d"_s}));
        QCOMPARE(splitJobName(u"call (1) / t (2, cut sho..."_s).values, QStringList({u"1"_s, u"2"_s, u"cut sho..."_s}));
        QCOMPARE(splitJobName(u"call (1) / t (2)"_s).base(), u"call / t");
        QVERIFY(splitJobName(u"check f(x)"_s).values.isEmpty());
    }

    void infersAxes_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *names, const char *expected) {
            QTest::newRow(names) << QString::fromUtf8(expected);
        };
        row("t (macos-15, gcc-10);t (ubuntu-latest, gcc-9);lint", "os=macos-15|ubuntu-latest compiler=gcc-9|gcc-10");
        row("linux-x64 (a);linux-x64 (b);windows-x64 (a);windows-x64 (b)",
            "platform=linux-x64|windows-x64 variant=a|b");
        row("build (a);build (b);docs (html);docs (pdf)", "variant=a|b; variant=html|pdf");
        row("t (linux, asan, Debug);t (macos, Release)", "os=linux|macos variant=|asan build=Debug|Release");
        row("linux_gcc-9_debug;linux_clang-14_cuda-11.2_release_tsan;windows_cl-2022_debug;clang-format",
            "os=linux|windows compiler=cl-2022|clang-14|gcc-9 build=debug|release gpu=|cuda-11.2 variant=|tsan");
        row("Py 3.9 - red;Py 3.9 - blue;Py 3.10 - red;Py 3.10 - blue", "python=Py 3.9|Py 3.10 variant=blue|red");
        row("e2e_chrome_1;e2e_chrome_2;e2e_firefox_1;e2e_firefox_2", "variant=chrome|firefox variant 2=1|2");
        row("lint;build docs;check links;deploy site;upload coverage;t (${{ matrix.os }})", "");
    }

    void infersAxes() { QTEST(axesOf(QString::fromUtf8(QTest::currentDataTag())), "expected"); }

    void aSparsePivotHasOnlyCombinationsThatOccur()
    {
        const ExplainedRunPtr sparse =
            runOf(u"t (linux, gcc, Debug);t (linux, clang, Release);t (windows, msvc, Debug)"_s);
        const HeatGrid grid = gridOf(sparse, {{u"os"_s, u"compiler"_s}, {u"build"_s}});
        QCOMPARE(grid.rows.size(), 3);
        QCOMPARE(grid.rows[0].levels, QStringList({u"linux"_s, u"clang"_s}));
        QVERIFY(!grid.at(0, 0));
        QCOMPARE(grid.at(0, 1)->ref.job->job.name, u"t (linux, clang, Release)");
    }

    void everyJobHasACellOfItsOwn()
    {
        for (const QString &names : {u"t (a, 1);t (a, 1);t (b, 2)"_s, u"t (1);t (2);t (2)"_s, u"lint;docs;lint"_s}) {
            const ExplainedRunPtr run = runOf(names);
            QCOMPARE(gridOf(run).cells.size(), 3);
        }
    }

    void readsSlashesAndLineBreaksInBrackets()
    {
        QCOMPARE(splitJobName(u"E2E (\n  ci /\n  k0s /\n  nydus\n)"_s).values,
                 (QStringList{u"ci"_s, u"k0s"_s, u"nydus"_s}));
        QCOMPARE(axesOf(u"linux x64 lint;windows release;docs py3.12 gcc"_s), QString());
    }

    void recognisesShardsAndKeepsTheirStoredNames()
    {
        const QStringList names{u"t (a, 1, 2)"_s, u"t (a, 2, 2)"_s, u"t (b, 1, 1)"_s};
        QCOMPARE(layoutOf(names, nullptr).matrices().at(0).varyingAxes(), (QStringList{u"variant"_s, u"shard"_s}));
        QCOMPARE(layoutOf(names, nullptr, {.names = {{u"variant 2"_s, u"part"_s}}}).matrices().at(0).axes.at(1),
                 u"part");
    }

    void namesDropWhatTheirNeighboursShare()
    {
        const QString caller = u"everything-that-runs-on-a-push / "_s;
        const QStringList names{caller + u"on-arm / test (asan, 1, 2, big-runner)"_s,
                                caller + u"on-arm / test (asan, 2, 2, big-runner)"_s, caller + u"on-x86 / test"_s,
                                u"lint"_s};
        const ShortNames brief(names);
        QCOMPARE(brief.ofJob(names[1]), u"on-arm (2, 2)");
        QCOMPARE(brief.ofJob(names[2]), u"on-x86");
        QCOMPARE(brief.ofJob(names[3]), u"lint");
        QCOMPARE(distinguishingNames(names.first(2)), (QStringList{u"1"_s, u"2"_s}));
    }

    void aLongHistoryFoldsItsQuietJobs()
    {
        std::vector<Job> jobs;
        for (int leg = 0; leg < 8; ++leg) {
            jobs.push_back(job(u"build (b%1)"_s.arg(leg)));
            jobs.push_back(job(u"test (t%1)"_s.arg(leg), leg == 5 ? failed : passed));
        }
        const HeatGrid whole = historyGrid(snapshotOf({run(1, jobs)})->runs);
        const HeatGrid folded = foldedHistory(whole, {});
        QStringList labels;
        for (const HeatGrid::Header &row : folded.rows)
            labels += row.levels;
        QCOMPARE(labels, (QStringList{u"test"_s, u"t5"_s, u"15 jobs with no recent failure"_s}));
        QCOMPARE(foldedHistory(whole, {folded.rows[2].key}).rows.size(), 18);
        QCOMPARE(foldedHistory(whole, {folded.rows[0].key}).at(0, 0)->ref.job->outcome, Outcome::Failed);
    }

    void historyPutsTheWorstJobFirstAndTheNewestRunLast()
    {
        const SnapshotPtr snapshot =
            snapshotOf({run(1, {job(u"a"_s), job(u"b"_s)}, noon - 1h), run(2, {job(u"b"_s, failed)})});
        const HeatGrid grid = historyGrid(snapshot->runs);
        QCOMPARE(grid.rows.at(0).levels, QStringList{u"b"_s});
        QCOMPARE(grid.at(0, 1)->ref.job->outcome, Outcome::Failed);
        QCOMPARE(grid.at(0, 1)->failureRate, 0.5F);
        QVERIFY(!grid.at(1, 1));
    }
};

RUNBOARD_TEST(AxesTest)

} // namespace runboard::test

#include "axes_test.moc"
