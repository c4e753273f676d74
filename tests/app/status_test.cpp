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

    void judgesOneBranchPullRequestOrCommit()
    {
        const Time now = systemTime();
        const PullRequest pull = pullRequest(7, u"abcdef01"_s, u"base"_s, now - 5h);
        Run release = run(2, {job(u"build"_s, failed)}, now - 2h);
        release.branch = u"release/1"_s;
        const Run green = run(1, {job(u"build"_s)}, now - 3h);
        FakeGitHub github({green, release, runOf(pull, run(3, {job(u"build"_s, failed)}, now - 1h))});
        github->codeHost.pulls = {pull};
        Program program;
        program.useToken(github.host(), FakeGitHub::token);
        QCOMPARE(program({u"add"_s, github.address()}).status, 0);
        QCOMPARE(program({u"sync"_s}).status, 0);

        QCOMPARE(program({u"status"_s}).status, 0);
        QCOMPARE(program({u"status"_s, u"--branch"_s, u"release/1"_s}).status, 1);
        QCOMPARE(program({u"status"_s, u"--branch"_s, u"unheard-of"_s}).status, 3);
        QCOMPARE(program({u"status"_s, u"--pull"_s, u"7"_s}).status, 1);
        QCOMPARE(program({u"status"_s, u"--commit"_s, green.commit.left(7).toUpper()}).status, 0);
        QCOMPARE(program({u"status"_s, u"--commit"_s, u"no hash"_s}).status, 2);
        QCOMPARE(program({u"status"_s, u"--pull"_s, u"7"_s, u"--branch"_s, u"main"_s}).status, 2);

        const Program::Exit exit = program({u"status"_s, u"--commit"_s, release.commit, u"--format"_s, u"json"_s});
        QCOMPARE(exit.status, 1);
        const Json project = must(Json::parse(exit.output.toUtf8()))["projects"].items().at(0);
        QCOMPARE(project["outcome"].text(), u"failed");
        QCOMPARE(project["results"].items().at(0)["workflow"].text(), u"CI");

        QCOMPARE(program({u"add"_s, github.address(), u"--watch"_s, u"release/*"_s}).status, 0);
        QCOMPARE(program({u"sync"_s}).status, 0);
        QCOMPARE(program({u"status"_s}).status, 1);
    }
};

RUNBOARD_TEST(StatusTest)

} // namespace runboard::test

#include "status_test.moc"
