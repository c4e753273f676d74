#include "models/analysis/matrix/joblayouts.h"
#include "models/analysis/matrix/verdict.h"
#include "models/domain/base/text.h"
#include "models/topics/jobs/verdicttext.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

namespace runboard::test {

class VerdictTest : public QObject
{
    Q_OBJECT

    using Cells = std::vector<QStringList>;

    /// Values are "a0", "b2" and so on. About `keptPercent` of the cross product is there.
    static Cells cellsOf(const QList<int> &sizes, QRandomGenerator &dice, int keptPercent = 100)
    {
        Cells cells{{}};
        for (char16_t axis = u'a'; const int size : sizes) {
            Cells crossed;
            for (const QStringList &cell : cells) {
                for (int value = 0; value < size; ++value)
                    crossed.push_back(cell + QStringList{QChar(axis) + QString::number(value)});
            }
            cells = crossed;
            ++axis;
        }
        std::erase_if(cells, [&](const QStringList &) { return dice.bounded(100) >= keptPercent; });
        return cells;
    }

    static QString nameOf(const QStringList &cell) { return u"t (%1)"_s.arg(cell.join(u", ")); }

    static Verdict judge(const Cells &cells, const std::function<Outcome(const QString &)> &outcomeOf)
    {
        QStringList names;
        std::vector<JobResult> results;
        for (const QStringList &cell : cells) {
            names.append(nameOf(cell));
            results.push_back({names.last(), outcomeOf(names.last())});
        }
        return verdictOn(results, layoutOf(names, nullptr));
    }

    QString sentenceFor(const QString &failing, const QString &stopped = u"^$"_s)
    {
        const Verdict verdict = judge(cellsOf({3, 2, 2}, m_dice), [&](const QString &name) {
            return name.contains(QRegularExpression(failing)) ? Outcome::Failed
                : name.contains(QRegularExpression(stopped))  ? Outcome::Cancelled
                                                              : Outcome::Passed;
        });
        return dotted({verdictSentence(verdict), verdictRemainder(verdict)});
    }

    QRandomGenerator m_dice{1};

private slots:
    void saysWhatTheFailuresShare()
    {
        QCOMPARE(sentenceFor(u"b1, c0"_s), u"Every b1 c0 job fails (3 of 3); the other 9 pass");
        QCOMPARE(sentenceFor(u"a0|a1, b1"_s),
                 u"Every a0 job fails (4 of 4), and so does every a1 b1 job (2 of 2); the other 6 pass");
        QCOMPARE(sentenceFor(u"a2|a0, b0, c1"_s),
                 u"Every a2 job fails (4 of 4); 7 others pass · Also failing: t (a0, b0, c1).");
        QCOMPARE(sentenceFor(u"."_s), u"Everything fails (12 of 12)");
    }

    void namesSeveralValuesOfOneAxis()
    {
        const auto sentenceIf = [this](int values, const QString &failing) {
            const QRegularExpression fails(failing);
            return verdictSentence(judge(cellsOf({values, 2}, m_dice), [&](const QString &name) {
                return name.contains(fails) ? Outcome::Failed : Outcome::Passed;
            }));
        };
        QCOMPARE(sentenceIf(4, u"a[013]"_s), u"All but a2 fail (6 of 8)");
        QCOMPARE(sentenceIf(5, u"a[013]"_s), u"Every a0, a1 and a3 job fails (6 of 6); the other 4 pass");
    }

    void aSmallPartDoesNotHeadAWideFailure()
    {
        const Verdict verdict{.patterns = {{u"t"_s, {{u"variant 2"_s, u"3"_s}}, {u"a"_s, u"b"_s}}},
                              .unexplained = {u"c"_s, u"d"_s, u"e"_s}};
        QVERIFY(!verdict.hasPattern());
        QCOMPARE(verdictRemainder(verdict), u"Among them: every 3 job.");
    }

    void inventsNoPattern()
    {
        QCOMPARE(sentenceFor(u"a0, b0, c0"_s), QString());
        QCOMPARE(sentenceFor(u"a0, b0, c0|a1, b1, c1"_s), QString());
        // With nothing passed, two failures among cancelled jobs prove nothing.
        QCOMPARE(sentenceFor(u"a0, b0"_s, u"."_s), QString());
    }

    void cancelledCellsAreNoEvidenceAgainstAPattern()
    {
        VERIFY_CONTAINS(sentenceFor(u"a0, b0"_s, u"a0"_s), u"Every a0 job fails (2 of 2)");
    }

    void recoversAPlantedCause()
    {
        int rounds = 0;
        for (quint32 seed = 0; seed < 300; ++seed) {
            QRandomGenerator dice(seed);
            const Cells cells =
                cellsOf({dice.bounded(2, 5), dice.bounded(2, 5), dice.bounded(2, 4), dice.bounded(2, 4)}, dice,
                        seed % 2 == 0 ? 100 : 75);
            QStringList cause = cells[dice.bounded(quint32(cells.size()))];
            while (cause.size() > 1 + seed / 2 % 2)
                cause.removeAt(dice.bounded(int(cause.size())));
            QStringList planted;
            QStringList healthy;
            for (const QStringList &cell : cells)
                (std::ranges::includes(cell, cause) ? planted : healthy).append(nameOf(cell));
            if (planted.size() < 3 || healthy.size() < 6)
                continue;
            const QString stray = seed % 3 == 0 ? healthy[dice.bounded(int(healthy.size()))] : QString();

            const Verdict verdict = judge(cells, [&](const QString &name) {
                return planted.contains(name) || name == stray ? Outcome::Failed : Outcome::Passed;
            });
            const auto named = verdict.patterns.size() == 1 ? verdict.patterns.front() : Verdict::Pattern();
            // In a sparse matrix another set can match the same cells, or the stray too.
            const bool isRecovered =
                std::ranges::all_of(planted, [&](const QString &name) { return named.jobs.contains(name); })
                && named.jobs.size() + verdict.unexplained.size() == planted.size() + !stray.isEmpty()
                && named.values.size() <= cause.size();
            QVERIFY2(isRecovered,
                     qPrintable(u"seed %1, %2: %3"_s.arg(seed).arg(cause.join(u' '), verdictSentence(verdict))));
            ++rounds;
        }
        qInfo("%d planted causes recovered", rounds);
        QVERIFY(rounds > 250);
    }

    void randomFailuresRarelyGetAVerdict()
    {
        constexpr int rounds = 600;
        int verdicts = 0;
        Cells cells = cellsOf({3, 4, 2, 2}, m_dice);
        for (int round = 0; round < rounds; ++round) {
            std::shuffle(cells.begin(), cells.end(), m_dice);
            int failures = 2 + round % 7;
            verdicts += !judge(cells, [&](const QString &) {
                             return failures-- > 0 ? Outcome::Failed : Outcome::Passed;
                         }).patterns.empty();
        }
        qInfo("%d of %d random runs got a verdict", verdicts, rounds);
        QVERIFY(verdicts * 10 < rounds);
    }
};

RUNBOARD_TEST(VerdictTest)

} // namespace runboard::test

#include "verdict_test.moc"
