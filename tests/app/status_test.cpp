#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// The exit status of the real program, after syncs that see only part of a history.
class StatusTest : public QObject
{
    Q_OBJECT

    static Run onAnotherBranch(qint64 number, Time created)
    {
        Run other = startedBy(u"pull_request"_s, run(number, {job(u"build"_s)}, created));
        other.branch = u"topic"_s;
        return other;
    }

private slots:
    void itIsNeverZeroWhileAJobsLatestResultIsAFailure()
    {
        std::map<int, int> statuses;
        for (quint32 seed = 0; seed < 40; ++seed) {
            QRandomGenerator random(seed);
            const std::vector<Run> runs = randomHistory(random, 4 + random.bounded(20), systemTime());
            FakeGitHub github({runs.begin(), runs.begin() + random.bounded(qint64(runs.size()))});
            Program program;
            if (random.bounded(2) == 0)
                program.useToken(github.host(), FakeGitHub::token);
            QCOMPARE(program({u"add"_s, github.address()}).status, 0);
            program({u"sync"_s});

            github->runs = runs;
            github.resetCounts();
            const int gap = random.bounded(3);
            if (gap == 1)
                github->hourlyLimit = 4 + random.bounded(10);
            if (gap == 2)
                github->faults = {{u"[%1%2]/jobs"_s.arg(random.bounded(10)).arg(random.bounded(10)), {403}}};
            program({u"sync"_s});

            const Program::Exit exit = program({u"status"_s});
            const QMap<QString, Outcome> truth = latestOwnResults(runs);
            const int expected = !truth.keys(Outcome::Failed).isEmpty() ? 1 : truth.isEmpty() ? 3 : 0;
            QVERIFY2(gap == 0 ? exit.status == expected : exit.status != 0 || expected == 0,
                     qPrintable(u"seed %1 gave %2: %3"_s.arg(seed).arg(exit.status).arg(exit.output)));
            ++statuses[exit.status];
        }
        QVERIFY(statuses[0] > 0 && statuses[1] > 0 && statuses[3] > 0);
    }

    void aFailureBehindAPageOfOtherRunsIsFetchedFirst()
    {
        const Time now = systemTime();
        std::vector runs{run(1, {job(u"build"_s)}, now - 9h), run(2, {job(u"build"_s, failed)}, now - 8h)};
        for (int number = 3; number < 300; ++number)
            runs.push_back(onAnotherBranch(number, now - 7h + number * 1min));
        FakeGitHub github(runs);
        github->hourlyLimit = 15;
        const Program program;
        QCOMPARE(program({u"add"_s, github.address()}).status, 0);
        QCOMPARE(program({u"status"_s}).status, 3);
        QCOMPARE(program({u"sync"_s}).status, 3);
        QCOMPARE(program({u"status"_s}).status, 1);
    }
};

RUNBOARD_TEST(StatusTest)

} // namespace runboard::test

#include "status_test.moc"
