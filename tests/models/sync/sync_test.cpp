#include "models/providers/address.h"
#include "models/store/processlock.h"
#include "models/store/projects.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/projects/scopetext.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

#include <QDirIterator>

namespace runboard::test {

class SyncTest : public QObject
{
    Q_OBJECT

    static constexpr SyncRequest background{.mode = SyncRequest::Mode::Background, .thorough = false};

    static int messagesIn(const SnapshotPtr &snapshot)
    {
        int count = 0;
        for (const AnnotationGroup &group : snapshot->annotations)
            count += group.count;
        return count;
    }

private slots:
    void fetchesEverythingWithinTheBudgetAndThenPollsForFree()
    {
        Sandbox box(history(240, 20, 8h));
        box.github->run(3) = withStatus(box.github->run(3), u"waiting"_s);
        box.github->run(240) = run(240, {job(u"a"_s, u"in_progress"_s)});
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->runs.size(), 240);
        QCOMPARE(messagesIn(box.snapshot()), 239 * 20);
        QCOMPARE(box.snapshot()->notes(), QStringList());
        QVERIFY(box.github->requests.size() <= 240 * 3 / 2 + 10);

        // The first poll learns the ETag of the one old run that is still live.
        QVERIFY(box.sync().problems.empty());
        box.github.resetCounts();
        box.now += 5min;
        QVERIFY(box.sync({.thorough = false}).problems.empty());
        QCOMPARE(box.github->quotaUsed, 0);
        QCOMPARE(box.github->count(u"graphql"_s), 0);
    }

    void takesTheLatestHundredWhateverTheirAgeAndOlderOnesOnRequest()
    {
        Sandbox box(history(130, 1, Days(2)));
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->runs.size(), 100);
        QVERIFY(box.sync({.since = noon - Days(239)}).problems.empty());
        QCOMPARE(box.snapshot()->runs.size(), 120);
    }

    void getsPastTheCapOfAThousandRuns()
    {
        Sandbox box(history(1250, 0, 1min));
        box.github->hourlyLimit = 0;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->runs.size(), 1250);
    }

    void noticesARerunOfAnOldRun()
    {
        Sandbox box(history(150, 2, 4h));
        QVERIFY(box.sync().problems.empty());
        const Run old = box.github->run(7);
        box.github->run(7) = rerun(old, {job(u"test (1)"_s, failed, {u"boom"_s})});
        QVERIFY(box.sync().problems.empty());
        const ExplainedRunPtr again = box.snapshot({.runNumber = 7})->runs.at(0);
        QCOMPARE(again->run.attempt, 2);
        QCOMPARE(again->executions.size(), 3);
        QCOMPARE(again->executions.back().error()->annotation.message, u"boom");
    }

    void updatesALiveRunInPlace()
    {
        Sandbox box({run(1, {job(u"a"_s, u"in_progress"_s, {u"early"_s}), job(u"b"_s, u"queued"_s)})});
        QVERIFY(box.sync(background).hasLiveRuns);
        box.github->run(1) = run(1, {job(u"a"_s, failed, {u"early"_s, u"late"_s}), job(u"b"_s)});
        QVERIFY(!box.sync(background).hasLiveRuns);
        QCOMPARE(box.snapshot()->runs.size(), 1);
        QCOMPARE(box.snapshot()->runs[0]->outcome, Outcome::Failed);
        QCOMPARE(messagesIn(box.snapshot()), 2);
    }

    void keepsWhatTheServerDeletes()
    {
        Sandbox box({run(1, {job(u"a"_s, failed, {u"boom"_s})}, noon - 1h), run(2, {job(u"a"_s, u"in_progress"_s)})});
        QVERIFY(box.sync().problems.empty());
        box.github->runs.clear();
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(messagesIn(box.snapshot()), 1);
        QCOMPARE(box.snapshot()->runs.at(0)->outcome, Outcome::Unknown);
    }

    void shrinksPagesAndQueriesThatAreTooHeavy()
    {
        Sandbox box(history(3, 256));
        box.github->mostJobsInPage = 40;
        box.github->mostJobsInQuery = 70;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(messagesIn(box.snapshot()), 3 * 256);
        QCOMPARE(box.github->count(u"/annotations"_s), 0);
    }

    void aQueryThatTimedOutIsNotSentAtThatSizeAgain()
    {
        Sandbox box(history(4, 100));
        box.github->mostJobsInQuery = 70;
        int timeouts = 0;
        box.github->disturb = [&](FakeGitHub::State &, HttpReply &reply) { timeouts += int(reply.status == 502); };
        QVERIFY(box.sync().problems.empty());
        QVERIFY(timeouts > 0 && std::exchange(timeouts, 0) <= 2);
        box.github->runs = history(8, 100);
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(messagesIn(box.snapshot()), 800);
        QCOMPARE(timeouts, 0);
    }

    void fallsBackToRestAndAsksOnlyAboutAnnotatedJobs()
    {
        Sandbox box({run(1, {job(u"a"_s), job(u"b"_s), job(u"c"_s, failed, {u"boom"_s})})});
        box.github->faults = {{u"graphql"_s, {502}}};
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(messagesIn(box.snapshot()), 1);
        QCOMPARE(box.github->count(u"/annotations"_s), 1);
    }

    void aTokenThatMayNotReadChecksIsExplainedOnce()
    {
        Sandbox box(history(5, 3));
        box.github->forbidsChecks = true;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->jobs.size(), 3);
        VERIFY_CONTAINS(box.snapshot()->notes().join(u' '), u"annotations of 5 runs are missing");
        box.github.resetCounts();
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->quotaUsed, 0);

        box.github->forbidsChecks = false;
        box.token = {};
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(messagesIn(box.snapshot()), 15);
    }

    void oneMissingPartFailsNothingElseAndComesLater()
    {
        Sandbox box(history(4, 2));
        box.github->faults = {{u"0000002/jobs"_s, {500}}};
        QCOMPARE(box.sync().problems.size(), 1);
        QCOMPARE(messagesIn(box.snapshot()), 6);
        VERIFY_CONTAINS(box.snapshot()->notes().join(u' '), u"jobs of 1 run have not been fetched");
        box.github->faults.clear();
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->notes(), QStringList());
    }

    void withoutATokenTheWindowFetchesLittleAndTheRestWhenOpened()
    {
        Sandbox box(history(50, 5));
        box.token = {};
        box.github->hourlyLimit = 60;
        box.github->run(10).workflowId = u"2"_s;
        QVERIFY(box.sync(background).anonymous);
        const auto hasJobs = [&](qint64 number) {
            return !box.snapshot({.runNumber = number})->runs.at(0)->executions.empty();
        };
        QVERIFY(hasJobs(50) && hasJobs(10) && !hasJobs(49));
        QVERIFY(box.github->quotaUsed < box.github->hourlyLimit * 2 / 5);

        QVERIFY(ProjectSync(box.environment(), {}, {}).fetchRun(box.project(), run(49, {}).id, true).problems.empty());
        QCOMPARE(messagesIn(box.snapshot({.runNumber = 49})), 4);
        VERIFY_CONTAINS(gapNotes(*box.snapshot({.runNumber = 49})->scope).join(u' '), u"not all been fetched");
    }

    void aUsedUpQuotaKeepsWhatArrivedAndSaysWhen()
    {
        Sandbox box(history(60, 1));
        box.github->hourlyLimit = 30;
        const Error problem = box.sync().problems.at(0);
        QVERIFY(problem.kind == Error::Kind::RateLimited && problem.retryAt);
        QVERIFY(box.snapshot()->runs.at(0)->hasAllJobs());
        // A fifth is left to other tools.
        QCOMPARE(box.github->count(u"/api/v3"_s), 24);
    }

    void theWindowsBackfillLeavesHalfOfTheQuota()
    {
        Sandbox box(history(200, 1));
        box.github->hourlyLimit = 100;
        QCOMPARE(box.sync(background).problems.at(0).kind, Error::Kind::Deferred);
        QCOMPARE(box.github->quotaUsed, 50);
    }

    void followsARenameAndAddsOnlyOnce()
    {
        Sandbox box(history(1, 1));
        const ProjectId id = box.project();
        box.github->formerName = u"acme/app"_s;
        box.github->name = u"acme/newer"_s;
        box.github->archived = true;
        QVERIFY(box.sync().problems.empty());
        QVERIFY(box.snapshot()->project().name == u"acme/newer" && box.snapshot()->project().archived);
        QCOMPARE(
            must(
                ProjectSync(box.environment(), box.token, {}).add(must(parseAddress(box.github.address(), {})).project))
                .id,
            id);
    }

    void fetchesJobsOnlyOfChosenWorkflows()
    {
        Sandbox box(history(3, 1));
        box.github->run(2).workflowId = u"2"_s;
        Database database = must(box.directory().openStore());
        must(store::chooseWorkflows(database, box.project(), {u"2"_s}));
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.snapshot()->runs.size(), 1);
        QCOMPARE(box.github->count(u"/jobs"_s), 1);
    }

    void fetchesAWorkflowFileAgainOnlyWhenItsJobsChange()
    {
        Sandbox box(history(3, 2));
        const QString path = u".github/workflows/ci.yml"_s;
        const auto firstAxis = [&] { return box.snapshot()->runs.at(0)->layout->matrices().at(0).axes.at(0); };
        box.github->files[path] = u"jobs: {test: {strategy: {matrix: {shard: [1, 2]}}}}"_s;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(firstAxis(), u"shard");

        box.github->files[path] = u"jobs: {test: {strategy: {matrix: {part: [1, 2, 3]}}}}"_s;
        box.github->runs.push_back(run(4, history(1, 2).front().jobs, noon + 1min));
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(firstAxis(), u"shard");

        box.github->runs.push_back(run(5, history(1, 3).front().jobs, noon + 1h));
        box.token = {};
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(firstAxis(), u"part");
    }

    void fetchesACalledWorkflowByEitherPrefix()
    {
        for (const QString &prefix : {u"./"_s, u"$/"_s}) {
            Sandbox box({run(1, {job(u"call / test (1)"_s), job(u"call / test (2)"_s)})});
            box.github->files = {
                {u".github/workflows/ci.yml"_s, u"jobs: {call: {uses: %1.github/workflows/t.yml}}"_s.arg(prefix)},
                {u".github/workflows/t.yml"_s, u"jobs: {test: {strategy: {matrix: {part: [1, 2]}}}}"_s}};
            QVERIFY(box.sync().problems.empty());
            QCOMPARE(box.snapshot()->runs.at(0)->layout->matrices().at(0).axes, QStringList{u"part"_s});
        }
    }

    void oneProcessAtATimeSyncsAProject()
    {
        Sandbox box;
        ProcessLock other(box.environment().directory.syncLockFile(box.project()));
        QVERIFY(other.lock());
        QCOMPARE(box.sync(background).problems.at(0).kind, Error::Kind::Busy);
    }

    void theTokenReachesNoFile()
    {
        Sandbox box(history(2, 2));
        QVERIFY(box.sync().problems.empty());
        int files = 0;
        for (QDirIterator each(box.folder.path(), QDir::Files, QDirIterator::Subdirectories); each.hasNext(); ++files)
            QVERIFY(!contentsOf(each.next()).contains(FakeGitHub::token));
        QVERIFY(files > 1);
    }
};

RUNBOARD_TEST(SyncTest)

} // namespace runboard::test

#include "sync_test.moc"
