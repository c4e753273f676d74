#include "models/analysis/findings/machines.h"
#include "models/domain/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

namespace runboard::test {

class MachinesTest : public QObject
{
    Q_OBJECT

    /// 120 runs of 6 jobs on 8 machines. One commit in 20 fails every job, and the first machine has `extra` bad luck.
    static MachineTally pool(quint32 seed, double rate, double extra, const QString &name = u"box-%1"_s)
    {
        QRandomGenerator dice(seed);
        MachineTally tally;
        for (int number = 120; number > 0; --number) {
            const bool isBadCommit = dice.bounded(20) == 0;
            std::vector<Job> jobs;
            jobs.reserve(6);
            for (int place = 0; place < 6; ++place) {
                const int machine = dice.bounded(8);
                const bool fails = isBadCommit || dice.generateDouble() < rate + (machine == 0 ? extra : 0);
                jobs.push_back(job(u"t%1"_s.arg(place), fails ? failed : passed));
                jobs.back().runner = name.arg(machine);
            }
            tally.addOlder(MachineTally::of(*explained(run(number, jobs, noon - (120 - number) * 4h))));
        }
        return tally;
    }

private slots:
    void equalMachinesRarelyGetAFinding()
    {
        int accused = 0;
        for (quint32 seed = 1; seed <= 150; ++seed)
            accused += int(!runnerFindings(machineRecords(pool(seed, 0.01 * (seed % 10), 0)), noon).empty());
        QVERIFY2(accused <= 2, qPrintable(QString::number(accused)));
    }

    void aBadMachineIsFoundAndNoOther()
    {
        int found = 0;
        for (quint32 seed = 1; seed <= 30; ++seed) {
            for (const Finding &finding : runnerFindings(machineRecords(pool(seed, 0.01, 0.4)), noon)) {
                QCOMPARE(std::get<FaultyRunner>(finding.facts).name, u"box-0");
                ++found;
            }
        }
        QVERIFY2(found >= 27, qPrintable(QString::number(found)));
    }

    void aJobThatRunsOnlyThereIsNotTheMachinesFault()
    {
        MachineTally tally;
        for (int number = 60; number > 0; --number) {
            std::vector jobs{job(u"firmware"_s, number % 2 ? failed : passed), job(u"unit"_s)};
            jobs[0].runner = u"box-0"_s;
            jobs[1].runner = u"box-1"_s;
            tally.addOlder(MachineTally::of(*explained(run(number, jobs, noon - (60 - number) * 4h))));
        }
        const std::vector<MachineRecord> records = machineRecords(tally);
        QCOMPARE(records.at(0).own.failed(), 30);
        QVERIFY(!records.at(0).isFaulty);
    }

    void hostedRunnersAreNoMachines() { QVERIFY(machineRecords(pool(1, 0.01, 0.4, u"GitHub Actions %1"_s)).empty()); }
};

RUNBOARD_TEST(MachinesTest)

} // namespace runboard::test

#include "machines_test.moc"
