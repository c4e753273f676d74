#include "models/analysis/cost/cellcover.h"
#include "models/domain/base/text.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

namespace runboard::test {

class CellCoverTest : public QObject
{
    Q_OBJECT

    static std::vector<MatrixCell> grid(int rows, int columns, QRandomGenerator &dice)
    {
        std::vector<MatrixCell> cells;
        cells.reserve(size_t(rows) * size_t(columns));
        for (int cell = 0; cell < rows * columns; ++cell)
            cells.push_back({{QString::number(cell)},
                             {u"row %1"_s.arg(cell / columns), u"column %1"_s.arg(cell % columns)},
                             double(dice.bounded(60, 4000))});
        return cells;
    }

    static std::vector<CaughtFailure> failures(int count, int cells, QRandomGenerator &dice)
    {
        std::vector<CaughtFailure> all(size_t(count), CaughtFailure{});
        for (CaughtFailure &failure : all) {
            for (int jobs = dice.bounded(3) == 0 ? 1 : dice.bounded(1, cells); jobs > 0; --jobs)
                failure.insert(QString::number(dice.bounded(cells)));
        }
        return all;
    }

private slots:
    void keepsEveryOlderFailureAxisValueAndRequiredCheck()
    {
        int withDrops = 0;
        for (quint32 seed = 1; seed <= 500; ++seed) {
            QRandomGenerator dice(seed);
            std::vector<MatrixCell> cells = grid(dice.bounded(2, 7), dice.bounded(2, 7), dice);
            const auto count = int(cells.size());
            const auto required = size_t(dice.bounded(count));
            cells[required].mustStay = true;
            const std::vector<CaughtFailure> older = failures(dice.bounded(10, 40), count, dice);
            const std::vector<CaughtFailure> newer = failures(dice.bounded(3, 20), count, dice);

            const CellCover cover = coverWithCells(cells, older, newer);

            CaughtFailure kept;
            QSet<QString> values;
            for (size_t cell = 0; cell < cells.size(); ++cell) {
                if (std::ranges::count(cover.dropped, cell) == 0) {
                    kept.insert(cells[cell].jobs.first());
                    values.unite({cells[cell].axisValues.begin(), cells[cell].axisValues.end()});
                }
            }
            const auto isMissed = [&](const CaughtFailure &failure) { return !kept.intersects(failure); };
            QVERIFY2(std::ranges::none_of(older, isMissed), qPrintable(QString::number(seed)));
            QVERIFY(kept.contains(QString::number(required)));
            for (const MatrixCell &cell : cells)
                QVERIFY(values.contains(cell.axisValues[0]) && values.contains(cell.axisValues[1]));
            QCOMPARE(cover.missed, std::ranges::count_if(newer, isMissed));
            withDrops += int(!cover.dropped.empty());
        }
        QVERIFY(withDrops > 300);
    }

    void keepsTheCheaperOfTwoThatCatchTheSame()
    {
        const std::vector<MatrixCell> cells{{{u"dear"_s}, {u"linux"_s}, 900}, {{u"cheap"_s}, {u"linux"_s}, 60}};
        const CaughtFailure both{u"dear"_s, u"cheap"_s};
        const CellCover cover = coverWithCells(cells, std::vector(10, both), std::vector(3, both));
        QVERIFY(cover.dropped == std::vector<size_t>{0});
        QVERIFY(cover.isAdvisable());
    }

    void advisesNothingOnFewFailuresOrManyMisses()
    {
        const std::vector<MatrixCell> cells{{{u"dear"_s}, {u"linux"_s}, 900}, {{u"cheap"_s}, {u"linux"_s}, 60}};
        const CaughtFailure both{u"dear"_s, u"cheap"_s};
        QVERIFY(coverWithCells(cells, std::vector(9, both), std::vector(30, both)).dropped.empty());
        const CellCover missing = coverWithCells(cells, std::vector(10, both), {both, both, {u"dear"_s}});
        QCOMPARE(missing.missed, 1);
        QVERIFY(!missing.isAdvisable());
    }
};

RUNBOARD_TEST(CellCoverTest)

} // namespace runboard::test

#include "cellcover_test.moc"
