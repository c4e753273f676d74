#include "models/analysis/coverage/history.h"
#include "models/formats/coverage/coveragefile.h"
#include "models/formats/coverage/paths.h"
#include "models/formats/unifieddiff.h"
#include "models/topics/coverage/coveragetables.h"
#include "models/topics/coverage/difftable.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

#include "models/items/tablemodel.h"
#include <QAbstractItemModelTester>

namespace runboard::test {

class CoverageTest : public QObject
{
    Q_OBJECT

    static CoverageReport reportOf(const QByteArray &text) { return must(parseCoverage(text)); }

    /// Each word is a percentage, then its legs, then "!" if its run failed.
    static std::vector<CoveragePoint> historyOf(const QString &words)
    {
        std::vector<CommitCoverage> entries;
        std::set<RunId> failedRuns;
        for (const QString &word : words.split(u' ')) {
            const QString commit = QString::number(entries.size());
            entries.emplace_back() = {.commit = commit,
                                      .branch = u"main"_s,
                                      .time = noon + commit.toInt() * 1min,
                                      .coverage = Coverage{Percent::of(word.left(2).toInt())},
                                      .legs = word.mid(2).remove(u'!').split(u""_s, Qt::SkipEmptyParts),
                                      .runs = {{commit}}};
            if (word.endsWith(u'!'))
                failedRuns.insert({commit});
        }
        return coverageHistory(entries, [&](const RunId &id) { return !failedRuns.contains(id); });
    }

private slots:
    void mergesLegsThatWereBuiltInOtherPlaces()
    {
        CoverageReport whole = reportOf(lcov("/ci/p/src/a.c", "hmp") + lcov("/ci/p/src/unix.c", "h"));
        mergeInto(whole, reportOf(lcov("C:\\w\\src\\a.c", "mhm") + lcov("C:\\w\\src\\win.c", "m")));
        QCOMPARE(pictureOf(whole), u"/ci/p/src/a.c: hhp; /ci/p/src/unix.c: h; /ci/p/src/win.c: m");
    }

    void keepsThePackagesOfAMonorepoApart()
    {
        CoverageReport whole = reportOf(lcov("/app/a/src/index.js", "h"));
        mergeInto(whole, reportOf(lcov("/app/b/src/index.js", "m")));
        QCOMPARE(whole.size(), 2);
        const FoundReports found =
            must(findCoverageReports(zipped({{"packages/b/coverage/lcov.info", lcov("src/index.js", "m")}}), u"all"_s));
        QCOMPARE(compareCoverage({}, {}, found.reports.at(0), {}).files.at(0).path, u"packages/b/src/index.js");
    }

    void followsRenamesAndShiftsLinesForIndirectChanges()
    {
        const Diff diff = must(parseDiff("--- a/old.c\n+++ b/new.c\n@@ -1,2 +1,3 @@\n+x\n+y\n a\n-b\n"));
        const CoverageComparison found = compareCoverage({}, reportOf(lcov("old.c", "hmhh") + lcov("gone.c", "h")),
                                                         reportOf(lcov("new.c", "hphhm")), diff);
        QCOMPARE(found.totals.patch->counts, (CoverageCounts{1, 1, 0, 1}));
        QCOMPARE(found.files.size(), 2);
        QCOMPARE(indirectSpans(found.files[0]).at(0).text, u"covered → untracked");
        QCOMPARE(found.files[1].indirect.size(), 1);
        QCOMPARE(indirectSpans(found.files[1]).at(0).lines, std::vector{5});
        QCOMPARE(lineRangesText({1, 3, 4, 5, 9}), u"1, 3–5, 9");
    }

    void patchCoverageWithoutTrackedLinesIsUndefinedAndSaysWhy()
    {
        const auto totals = [](const QByteArray &path) {
            return compareCoverage({}, {}, reportOf(lcov("src/a.c", " h")),
                                   must(parseDiff("--- a/" + path + "\n+++ b/" + path + "\n@@ -0,0 +1 @@\n+x\n")))
                .totals;
        };
        QVERIFY(!totals("src/a.c").patch && !totals("lib/b.c").patch);
        VERIFY_CONTAINS(totals("src/a.c").notes.at(0), u"adds no line");
        VERIFY_CONTAINS(totals("lib/b.c").notes.at(0), u"No path in the report matches");
    }

    void findsOnlyRealDrops_data()
    {
        QTest::addColumn<QString>("history");
        QTest::addColumn<QString>("firstBad");
        QTest::addColumn<int>("incomplete");
        QTest::newRow("a drop") << "80ab 80ab 70ab 71ab" << "2" << 0;
        QTest::newRow("two drops") << "90a 60a 59a" << "2 1" << 0;
        QTest::newRow("made good") << "80ab 70ab 80ab" << "" << 0;
        QTest::newRow("a missing leg") << "80ab 80ab 50a" << "" << 1;
        QTest::newRow("across a missing leg") << "80ab 50a 70ab" << "2" << 1;
        QTest::newRow("failed tests") << "80ab 60ab!" << "" << 0;
        QTest::newRow("a leg that keeps failing") << "80ab 50a! 50a! 50a! 50a! 50a! 50a!" << "" << 6;
        QTest::newRow("a leg that was removed") << "80ab 50a 50a 50a 50a 50a 50a" << "" << 0;
        QTest::newRow("a new leg") << "80a 60ab" << "" << 0;
    }

    void findsOnlyRealDrops()
    {
        QFETCH(QString, history);
        const std::vector<CoveragePoint> points = historyOf(history);
        QStringList commits;
        for (const Finding &drop : coverageDrops(points, Percent::of(0.5)))
            commits.append(drop.firstBad);
        QTEST(commits.join(u' '), "firstBad");
        QTEST(int(std::ranges::count_if(points, std::not_fn(&CoveragePoint::isComplete))), "incomplete");
    }

    void theFolderTreePutsTheGreatestDropFirst()
    {
        const auto side = [](const QByteArray &b, const QByteArray &c) {
            return reportOf(lcov("src/a/same.c", "h") + lcov("src/b/deep/up.c", b) + lcov("src/c/down.c", c));
        };
        TableModel table;
        const QAbstractItemModelTester tester(&table);
        table.setTable(folderTable(compareCoverage({}, side("mm", "hh"), side("hh", "hm"), {})));
        QStringList rows;
        for (int row = 0; row < 3; ++row) {
            const QModelIndex folder = table.index(row, 0, table.index(0, 0));
            rows.append(folder.data().toString() + folder.siblingAtColumn(2).data().toString());
        }
        QCOMPARE(rows.join(u' '), u"c/-50.00% b/deep/+100.00% a/");
    }
};

RUNBOARD_TEST(CoverageTest)

} // namespace runboard::test

#include "coverage_test.moc"
