#include "models/analysis/runs/lineage.h"
#include "models/store/codehostrecords.h"
#include "models/topics/projects/statetext.h"
#include "tests/support/fakecodehost.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"

namespace runboard::test {

class LatestResultsTest : public QObject
{
    Q_OBJECT

    /// "failed a,b", "passed" or "unknown".
    static QString verdictOn(const std::vector<Run> &runs, const QString &yaml = {})
    {
        StoredProject stored(runs, noon, yaml);
        const ProjectState state = must(stored.index.state(stored.id));
        QStringList jobs;
        for (const Finding &finding : state.branches.at(0).findings)
            jobs += finding.kind() == Finding::Kind::Broken ? finding.jobs : QStringList();
        jobs.sort();
        return (outcomeKey(state.health(noon).outcome()) + u' ' + jobs.join(u',')).trimmed();
    }

    static Run follower(qint64 number, const Run &leader)
    {
        Run following = startedBy(u"workflow_run"_s, run(number, {job(u"deploy"_s, failed)}, leader.updated + 3s));
        following.workflowId = u"2"_s;
        following.workflow = u"Deploy"_s;
        return following;
    }

private slots:
    void aResultStandsUntilItsJobGivesAnother_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("ab Ab a_b a_b") << u"failed a"_s;
        QTest::newRow("ab Ab a_b ab") << u"passed"_s;
        QTest::newRow("ab Ab a-b=cancelled") << u"failed a"_s;
        QTest::newRow("ab Ab-=cancelled") << u"failed a"_s;
        QTest::newRow("Ab ab-=cancelled") << u"passed"_s;
        QTest::newRow("schedule:aB a a") << u"failed b"_s;
        QTest::newRow("schedule:aB a schedule:a") << u"passed"_s;
        QTest::newRow("schedule:aB workflow_dispatch:ab") << u"passed"_s;
        QTest::newRow("aB workflow_dispatch:a") << u"failed b"_s;
        QTest::newRow("a repository_dispatch:A") << u"failed a"_s;
        QTest::newRow("a pull_request:A issue_comment:A") << u"passed"_s;
        QTest::newRow("ab aB=success") << u"passed"_s;
        QTest::newRow("ab aB aB=success") << u"failed b"_s;
        QTest::newRow("ab aB a ab aB a") << u"failed b"_s;
        QTest::newRow("a_ a-=cancelled") << u"unknown"_s;
        QTest::newRow("A a?") << u"unknown"_s;
        QTest::newRow("a a-=cancelled?") << u"unknown"_s;
        QTest::newRow("a a=novel") << u"unknown"_s;
    }

    void aResultStandsUntilItsJobGivesAnother()
    {
        QTEST(verdictOn(runsOf(QString::fromUtf8(QTest::currentDataTag()))), "expected");
    }

    void aJobOfAComputedMatrixLapsesAfterTwoWeeks()
    {
        const QString yaml =
            u"jobs: {t: {name: '${{ matrix.n }}', strategy: {matrix: '${{ fromJSON(needs.x.outputs.m) }}'}}}"_s;
        QCOMPARE(verdictOn(runsOf(u"aB a a"_s, Days(6)), yaml), u"failed b");
        QCOMPARE(verdictOn(runsOf(u"aB a a a"_s, Days(6)), yaml), u"passed");
    }

    void aGateIsNoFailureOfItsOwn()
    {
        const QString yaml = u"jobs: {a: {}, z: {needs: a}}"_s;
        QCOMPARE(verdictOn(runsOf(u"az AZ"_s), yaml), u"failed a");
        QCOMPARE(verdictOn(runsOf(u"az a-Z"_s), yaml), u"passed");
        QCOMPARE(verdictOn(runsOf(u"az aZ"_s), yaml), u"failed z");
    }

    void aWorkflowThatFailsForAnotherEventIsNamedButNotJudged()
    {
        const ProjectState state = snapshotOf(runsOf(u"a issue_comment:A issue_comment:A"_s))->state;
        QCOMPARE(state.health(noon).outcome(), Outcome::Passed);
        VERIFY_CONTAINS(unjudgedText(state), u"CI (on issue_comment) keeps failing");
    }

    void aFollowerCountsOnlyAfterAWatchedRun()
    {
        const std::vector<Run> leaders = runsOf(u"a pull_request:a"_s);
        const std::vector runs{follower(4, leaders[1]), leaders[1], follower(3, leaders[0]), leaders[0]};
        const Lineage lineage(runs, {}, {});
        QCOMPARE(lineage.branchOf(runs[0]), QString());
        QCOMPARE(lineage.branchOf(runs[2]), u"main");
    }

    void aMergeQueueRunCountsOnceItsPullRequestIsMerged()
    {
        Run queued = runsOf(u"merge_group:A"_s).front();
        queued.branch = u"gh-readonly-queue/main/pr-7-0abc"_s;
        StoredProject stored({queued});
        const auto stateWith = [&](const PullRequest &pull) {
            must(store::saveRecords(stored.database, stored.id, std::vector{pull}));
            must(store::saveRecords(stored.database, stored.id, std::vector{CodeHostMarks{.pulls = TimeRange()}}));
            return must(stored.index.state(stored.id));
        };
        QVERIFY(must(stored.index.state(stored.id)).awaitsPullRequests);
        PullRequest pull = pullRequest(7, u"head"_s, u"base"_s, noon);
        QVERIFY(!stateWith(pull).isBroken() && !stateWith(pull).awaitsPullRequests);
        pull.state = PullRequest::State::Merged;
        pull.closed = noon;
        QVERIFY(stateWith(pull).isBroken());
    }

    void generatedHistoriesGetExactlyTheirLatestResults()
    {
        int red = 0;
        constexpr int histories = 400;
        for (quint32 seed = 0; seed < histories; ++seed) {
            QRandomGenerator random(seed);
            std::vector<Run> runs = randomHistory(random, 1 + random.bounded(14), noon);
            const QMap<QString, Outcome> truth = latestOwnResults(runs);
            const QStringList failing = truth.keys(Outcome::Failed);
            const QString verdict = verdictOn(runs);
            const QString context = u"seed %1: %2, but %3 fail"_s.arg(seed).arg(verdict, failing.join(u','));
            red += int(!failing.isEmpty());
            if (failing.isEmpty()) {
                QVERIFY2(verdict == (truth.isEmpty() ? u"unknown" : u"passed"), qPrintable(context));
                continue;
            }
            QVERIFY2(verdict == u"failed "_s + failing.join(u','), qPrintable(context));

            for (Run &run : runs) {
                if (random.bounded(3) == 0) {
                    run.jobs.clear();
                    run.fetchState = FetchState::JobsDue;
                }
            }
            QVERIFY2(verdictOn(runs) != u"passed", qPrintable(context + u", with gaps"_s));
        }
        QVERIFY(red > histories / 5 && red < histories * 4 / 5);
    }
};

RUNBOARD_TEST(LatestResultsTest)

} // namespace runboard::test

#include "latestresults_test.moc"
