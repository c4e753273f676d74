#include "models/topics/summaries/readinesstext.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"

namespace runboard::test {

class ReadinessTest : public QObject
{
    Q_OBJECT

    static std::vector<Run> onBranch(const QString &branch, std::vector<Run> runs, qint64 firstNumber)
    {
        for (Run &each : runs) {
            each = run(each.number + firstNumber, each.jobs, each.created);
            each.branch = branch;
        }
        return runs;
    }

private slots:
    void aCommitIsReadyOnlyWhenEveryWorkflowHasPassed_data()
    {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("expected");
        QTest::newRow("passed") << passed << "c1fffff is ready.";
        QTest::newRow("failed") << failed << "c1fffff is blocked by Docs.";
        QTest::newRow("cancelled") << cancelled << "Whether c1fffff is ready is not known yet.";
        QTest::newRow("under way") << "in_progress" << "Whether c1fffff is ready is not known yet.";
    }

    void aCommitIsReadyOnlyWhenEveryWorkflowHasPassed()
    {
        QFETCH(QString, status);
        std::vector runs{run(1, {job(u"a"_s)}, noon - 2h), run(2, {job(u"b"_s, status)}, noon - 2h),
                         run(3, {job(u"a"_s, failed)})};
        runs[1].workflow = runs[1].workflowId = u"Docs"_s;
        runs[1].commit = runs[0].commit;
        StoredProject stored(runs);
        const Readiness readiness = must(stored.index.readiness(stored.scope(), {u" C1FF "_s}));
        QTEST(readinessText(readiness).headline, "expected");
        QCOMPARE(readiness.breakages.size(), size_t(status == failed));
    }

    void aCommitThatIsNotStoredSaysSo()
    {
        StoredProject stored(runsOf(u"a"_s));
        VERIFY_CONTAINS(stored.index.readiness(stored.scope(), {u"abcdef"_s}).error().message, u"No stored run");
        VERIFY_CONTAINS(stored.index.readiness(stored.scope(), {u"c1*'"_s}).error().message, u"not a commit");
    }

    void aRedNightlyBlocksTheBranchThoughItHasNotRunOnItsLatestCommit()
    {
        std::vector<Run> runs = runsOf(u"schedule:A b"_s);
        runs[0].workflow = runs[0].workflowId = u"Nightly"_s;
        StoredProject stored(runs);
        QCOMPARE(readinessText(must(stored.index.readiness(stored.scope(), {}))).headline,
                 u"main at c2fffff is blocked by Nightly.");
    }

    void anyBranchHasItsFindingsAndAPatternWatchesIt()
    {
        StoredProject stored(runsOf(u"a a"_s));
        stored.save(onBranch(u"release/2/hotfix"_s, runsOf(u"a A A"_s), 10));
        QVERIFY(!stored.scope()->state.isBroken());
        const ScopePtr chosen = stored.scope({.branch = u"release/2/hotfix"_s});
        QCOMPARE(must(stored.index.findings(chosen)).at(0).branch, u"release/2/hotfix");

        stored.editPreferences([](Preferences &preferences) { preferences.watchedBranches = {u"release/*"_s}; });
        QVERIFY(stored.scope()->state.isBroken());
        QCOMPARE(stored.scope()->branches, (QStringList{u"main"_s, u"release/2/hotfix"_s}));
    }

    void mergeQueueBranchesAreNotListed()
    {
        Run queued = startedBy(u"merge_group"_s, run(2, {job(u"a"_s)}));
        queued.branch = u"gh-readonly-queue/main/pr-7-abc"_s;
        StoredProject stored({run(1, {job(u"a"_s)}), queued});
        QCOMPARE(stored.scope()->branches, QStringList{u"main"_s});
    }
};

RUNBOARD_TEST(ReadinessTest)

} // namespace runboard::test

#include "readiness_test.moc"
