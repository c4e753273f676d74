#include "models/topics/jobs/grouptext.h"
#include "models/topics/jobs/runtext.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/testing.h"

namespace runboard::test {

class ExplainedRunTest : public QObject
{
    Q_OBJECT

    const QString m_bare = u"The operation was canceled."_s;
    const QString m_byAna = u"The run was canceled by @ana."_s;
    const QString m_newer = u"Canceling since a higher priority waiting request for ci exists"_s;
    const QString m_tooLong = u"The job has exceeded the maximum execution time of 1h0m0s"_s;
    const QString m_lost = u"The runner has received a shutdown signal."_s;

    /// "run: job job/cause job/cause?", where ? marks an inferred cause.
    static QString outline(Run source)
    {
        const ExplainedRunPtr run = explained(std::move(source));
        QString text = outcomeKey(run->outcome) + u':';
        for (const Execution &job : run->executions) {
            text += u' ' + outcomeKey(job.outcome);
            if (job.cancellation)
                text += u'/' + causeKey(job.cancellation->cause) + (job.cancellation->inferred ? u"?"_s : u""_s);
        }
        return text;
    }

private slots:
    void aTimeoutCountsAgainstTheRunUnlessAJobFailed()
    {
        QCOMPARE(outline(run(1, {job(u"a"_s, cancelled, {m_bare, m_tooLong})})), u"timed_out: timed_out/timeout");
        QCOMPARE(outline(run(1, {job(u"a"_s, failed, {u"The action has timed out."_s})})),
                 u"timed_out: timed_out/timeout");
        QCOMPARE(outline(run(1, {job(u"a"_s, cancelled, {m_tooLong}), job(u"b"_s, failed)})),
                 u"failed: timed_out/timeout failed");
    }

    void aFailureInARunThatPassedWasAllowed()
    {
        QCOMPARE(outline(withStatus(run(1, {job(u"a"_s, failed)}), passed)), u"passed: unstable");
        QCOMPARE(outline(rerun(run(1, {job(u"a"_s, failed)}), {job(u"a"_s)})), u"passed: failed passed");
    }

    void aLostRunnerKeepsItsOutcome()
    {
        QCOMPARE(outline(run(1, {job(u"a"_s, failed, {m_lost})})), u"failed: failed/runner-lost");
    }

    void aCauseIsInferredOnlyFromAgreeingEvidence()
    {
        const auto beside = [&](const QString &one, const QString &other) {
            return outline(
                       run(1, {job(u"a"_s, cancelled, {one}), job(u"b"_s, cancelled, {other}), job(u"c"_s, cancelled)}))
                .section(u' ', -1);
        };
        QCOMPARE(beside(m_byAna, m_bare), u"cancelled/user?");
        QCOMPARE(beside(m_newer, m_newer), u"cancelled/superseded?");
        QCOMPARE(beside(m_newer, m_byAna), u"cancelled/unknown");
        QCOMPARE(beside(m_tooLong, m_bare), u"cancelled/unknown");
        QCOMPARE(beside(m_lost, m_bare), u"cancelled/unknown");
        QCOMPARE(outline(rerun(run(1, {job(u"a"_s, cancelled, {m_byAna})}), {job(u"a"_s, cancelled)})),
                 u"cancelled: cancelled/user cancelled/unknown");
    }

    void aCopiedJobRanOnce()
    {
        const Run second = rerun(run(1, {job(u"build"_s), job(u"test"_s, failed)}), {job(u"test"_s, failed)});
        const ExplainedRunPtr third = explained(rerun(second, {job(u"test"_s)}));
        QCOMPARE(third->executions.size(), 4);
        QCOMPARE(third->latestJobs().size(), 2);
        QVERIFY(third->executions.back().passedOnRetry);
        QCOMPARE(third->duration, 70s);
    }

    void namesakesStayTwoJobs()
    {
        const ExplainedRunPtr twins = explained(run(1, {job(u"cut..."_s, failed), job(u"cut..."_s)}));
        QCOMPARE(twins->executions.size(), 2);
        QVERIFY(twins->executions[0].key() != twins->executions[1].key());
        QVERIFY(!twins->executions[1].passedOnRetry);
    }

    void timesAreNeverNegativeAndWaitingIsNoRunnerTime()
    {
        Run odd = run(1, {job(u"backwards"_s), job(u"waited"_s, cancelled)});
        odd.jobs[0].completed = odd.jobs[1].completed = noon - Days(22);
        odd.jobs[1].hadRunner = false;
        const ExplainedRunPtr read = explained(odd);
        QCOMPARE(read->duration, 0s);
        QCOMPARE(read->executions[0].runnerTime, 0s);
        QVERIFY(!read->executions[1].runnerTime);
    }

    void saysWhatHappened()
    {
        const auto said = [](Run source) { return summaryText(*explained(std::move(source))).text(); };
        QCOMPARE(said(run(1, {job(u"a"_s, cancelled, {m_byAna}), job(u"b"_s, cancelled)})),
                 u"Cancelled by @ana. Nothing failed. 2 jobs were stopped after 2 runner-minutes.");
        QCOMPARE(said(run(1, {job(u"a"_s, failed, {u"boom %1"_s}), job(u"b"_s, failed, {u"boom %1"_s}), job(u"c"_s)})),
                 u"2 of 3 jobs failed. All with one error: boom %1");
        QCOMPARE(said(run(1, {job(u"a"_s), job(u"b"_s)})), u"All 2 jobs passed.");
        VERIFY_CONTAINS(said(withStatus(run(1, {}), u"startup_failure"_s)), u"workflow file");
        VERIFY_CONTAINS(said(withStatus(run(1, {job(u"a"_s)}), u"novel"_s)), u"unknown");
    }

    void groupsSayEachThingOnceWithNoiseLast()
    {
        const QString exit = u"Process completed with exit code 1."_s;
        const SnapshotPtr snapshot = snapshotOf(
            {run(1, {job(u"a"_s, cancelled, {m_byAna, m_bare}), job(u"b"_s, cancelled, {m_bare})}, noon - 1h),
             run(2,
                 {job(u"a"_s, failed, {exit, u"slow after 31 ms"_s}),
                  job(u"b"_s, failed, {exit, exit, u"slow after 7 ms"_s})})});
        QStringList groups;
        for (const AnnotationGroup &group : snapshot->annotations)
            groups.append(u"%1 ×%2 in %3"_s.arg(groupText(group)).arg(group.count).arg(group.seen.jobCount));
        QCOMPARE(groups,
                 QStringList({u"slow after 31 ms ×2 in 2"_s, u"Cancelled by @ana ×3 in 2"_s, exit + u" ×3 in 2"_s}));

        const Stoppage &total = snapshot->cancellations.at(0).total;
        QVERIFY(total.cause == Cause::User && total.jobs == 2 && total.inferred == 1 && total.timeLost == 2min);
    }
};

RUNBOARD_TEST(ExplainedRunTest)

} // namespace runboard::test

#include "explainedrun_test.moc"
