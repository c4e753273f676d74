#include "models/analysis/findings/findings.h"
#include "models/analysis/findings/slowdowns.h"
#include "models/analysis/heatmaps/workflowgrid.h"
#include "models/providers/registry.h"
#include "models/store/projects.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/summaries/overviewtext.h"
#include "tests/support/fakecodehost.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"

namespace runboard::test {

class FindingsTest : public QObject
{
    Q_OBJECT

    /// "kind jobs firstBad<lastGood" for each finding, with commits by their run's number.
    static QString outline(const SnapshotPtr &snapshot)
    {
        QStringList lines;
        for (const Finding &finding : snapshot->findings)
            lines.append(u"%1 %2 %3<%4"_s.arg(findingKindKey(finding.kind()), finding.jobs.join(u','),
                                              finding.firstBad.mid(1, 1), finding.lastGood.mid(1, 1)));
        return lines.join(u"; ");
    }

    static Run warned(Run run, const QString &message)
    {
        run.jobs.front().annotations->append({Annotation::Level::Warning, message});
        return run;
    }

    const QString m_oldNode =
        u"Node.js 20 actions are deprecated: actions/upload-artifact@v4, acme/tool@v1. They stop on June 2nd, 2026."_s;

private slots:
    void brokenAndFixed_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("ab ab") << u""_s;
        QTest::newRow("abc ABc a-b-c- ABc") << u"broken a,b 2<1"_s;
        QTest::newRow("ab Ab AB") << u"broken a 2<1; broken b 3<2"_s;
        QTest::newRow("A A") << u"broken a 1<"_s;
        QTest::newRow("ab Ab b") << u""_s;
        QTest::newRow("a A a- a") << u""_s;
        QTest::newRow("a A A a- a") << u"fixed a 2<1"_s;
        QTest::newRow("a A a A") << u"broken a 4<3"_s;
        QTest::newRow("a ! !") << u"broken  2<1"_s;
        QTest::newRow("a ! a") << u"fixed  2<1"_s;
        QTest::newRow("a A !") << u"broken  3<1; broken a 2<1"_s;
    }

    void brokenAndFixed()
    {
        QTEST(outline(snapshotOf(runsOf(QString::fromUtf8(QTest::currentDataTag())))), "expected");
    }

    void theOverviewSaysWhetherEverythingRan()
    {
        const auto answerTo = [](const QString &story) {
            StoredProject stored(runsOf(story));
            return missedRunsText(must(stored.index.overview({stored.scope()}))).text();
        };
        QVERIFY(answerTo(u"ab- aB"_s).startsWith(u"Everything ran."));
        QCOMPARE(answerTo(u"abc Ab-c-"_s),
                 u"Not everything ran. CI run 2 has no result for b (Cancelled) and 1 more"_s);
        QCOMPARE(answerTo(u"abc ab"_s), u"Not everything ran. CI run 2 has 1 job fewer than the run before"_s);
        QCOMPARE(answerTo(u"a !"_s), u"Not everything ran. CI run 2 started no job"_s);
    }

    void onlyWatchedRunsOfActiveWorkflowsBreakAnything()
    {
        std::vector<Run> runs = runsOf(u"a A A"_s);
        runs[1].event = u"issue_comment"_s;
        runs[2].fork = u"visitor/app"_s;
        QCOMPARE(outline(snapshotOf(runs)), QString());

        StoredProject disabled(runsOf(u"a A"_s));
        must(store::saveWorkflows(disabled.database, disabled.id, {{u"1"_s, u"CI"_s, {}, false}}));
        QVERIFY(must(disabled.index.findings(disabled.scope())).empty());
    }

    void aRerunWithoutAResultLeavesItBroken()
    {
        for (const QString &status : {u"in_progress"_s, cancelled}) {
            std::vector<Run> runs = runsOf(u"ab Ab"_s);
            runs[1] = rerun(runs[1], {job(u"a"_s, status)});
            QCOMPARE(outline(snapshotOf(runs)), u"broken a 2<1");
        }
    }

    void aVerdictIsOfTheFindingsOwnJobsAndNoGate()
    {
        const auto matrixRun = [](qint64 number, const QStringList &failing) {
            std::vector<Job> jobs{job(u"all-green"_s, failing.isEmpty() ? passed : failed)};
            for (const QString &system : {u"win"_s, u"mac"_s, u"linux"_s}) {
                for (int shard = 1; shard <= 3; ++shard)
                    jobs.push_back(
                        job(u"t (%1, %2)"_s.arg(system).arg(shard), failing.contains(system) ? failed : passed));
            }
            return run(number, jobs, noon + number * 1min);
        };
        const SnapshotPtr snapshot =
            snapshotOf({matrixRun(1, {}), matrixRun(2, {u"win"_s}), matrixRun(3, {u"win"_s, u"mac"_s})});
        QCOMPARE(snapshot->findings.size(), 2);
        QCOMPARE(findingText(snapshot->findings.at(0)).headline, u"Every win job fails (3 of 3)");
        QCOMPARE(findingText(snapshot->findings.at(1)).headline, u"Every mac job fails (3 of 3)");
    }

    void aMuteLastsUntilTheFindingChanges()
    {
        const Finding first = snapshotOf(runsOf(u"ab AB"_s))->findings.at(0);
        const auto isMutedIn = [&](const QString &story) {
            StoredProject stored(runsOf(story));
            stored.editPreferences([&](Preferences &preferences) { setMuted(preferences, first, true); });
            return std::ranges::any_of(must(stored.index.findings(stored.scope())), &Finding::muted);
        };
        QVERIFY(isMutedIn(u"ab AB AB"_s));
        QVERIFY(!isMutedIn(u"ab AB Ab"_s));
        QVERIFY(!isMutedIn(u"ab AB ab AB"_s));
    }

    void aGateIsNotFlaky()
    {
        const auto flakesWith = [](const QString &second, const QString &yaml) {
            return outline(snapshotOf(
                {rerun(run(1, {job(u"test"_s, failed), job(second, failed)}), {job(u"test"_s), job(second)})}, noon,
                yaml));
        };
        QCOMPARE(flakesWith(u"all-green"_s, {}), u"flaky test <");
        QCOMPARE(flakesWith(u"last"_s, u"jobs: {test: {}, last: {needs: test}}"_s), u"flaky test <");
        QCOMPARE(flakesWith(u"lint"_s, u"jobs: {test: {}, lint: {}}"_s), u"flaky lint,test <");
    }

    void slowerNeedsALastingRiseOfAFifthAndAMinute()
    {
        const auto series = [](Seconds before, size_t later, Seconds after) {
            std::vector<Seconds> durations(10, before);
            durations[3] = before / 5;
            durations.resize(10 + later, after);
            return durations;
        };
        QCOMPARE(slowdownIn(series(400s, 7, 500s))->split, 10);
        QVERIFY(!slowdownIn(series(400s, 7, 480s)));
        QVERIFY(!slowdownIn(series(100s, 7, 160s)));
        QVERIFY(!slowdownIn(series(400s, 2, 900s)));
        QVERIFY(!slowdownIn(series(400s, 7, 500s), 11));
        std::vector<Seconds> over = series(400s, 12, 600s);
        over.resize(over.size() + 3, 400s);
        QVERIFY(!slowdownIn(over));
    }

    void aSlowdownNamesItsStepAndIsForgotten()
    {
        std::vector<Run> runs;
        for (int number = 1; number <= 16; ++number) {
            Job &only = runs.emplace_back(run(number, {job(u"a"_s)}, noon - (20 - number) * 1h)).jobs.front();
            const Time start = *only.started;
            only.completed = start + (number > 8 ? 20min : 10min);
            only.steps = {{1, u"Set up"_s, only.status, start, start + 8min},
                          {2, u"Compile"_s, only.status, start + 8min, only.completed}};
        }
        QCOMPARE(findingText(snapshotOf(runs)->findings.at(0)).headline,
                 u"a went from 10m 00s to 20m 00s, in “Compile”");
        QVERIFY(snapshotOf(runs, noon + Days(29))->findings.empty());
    }

    void aScheduleIsOverdueButNotOverAWeekend()
    {
        const auto silentFor = [](Seconds silence, const QList<int> &daysAgo) {
            std::vector<Run> runs;
            for (const int days : daysAgo)
                runs.emplace_back(run(100 - days, {job(u"a"_s)}, noon - Days(days))).event = u"schedule"_s;
            return outline(snapshotOf(runs, noon + silence));
        };
        QCOMPARE(silentFor(40h, {3, 2, 1, 0}), QString());
        QCOMPARE(silentFor(75h, {3, 2, 1, 0}), u"did-not-run  <");
        QCOMPARE(silentFor(75h, {15, 14, 11, 10, 9, 8, 7, 4, 3, 2, 1, 0}), QString());
    }

    void aVictimOfFailFastPointsToTheJobThatFailed()
    {
        const ExplainedRunPtr stopped = explained(run(
            1,
            {job(u"lint"_s, failed), job(u"t (3.8)"_s, failed), job(u"t (3.9)"_s, failed),
             job(u"t (3.10)"_s, cancelled, {u"The strategy configuration was canceled because \"t._3_9\" failed"_s})}));
        QCOMPARE(stopped->find(*stopped->executions.back().culprit)->job.name, u"t (3.9)");
    }

    void deprecationsUseTheTableAndNeverGuessAVersion()
    {
        const QString yaml =
            u"jobs:\n  a:\n    steps:\n      # actions/upload-artifact@v4\n      - uses: actions/upload-artifact@v4 # old\r\n"_s;
        const SnapshotPtr snapshot = snapshotOf({warned(run(1, {job(u"a"_s)}), m_oldNode)}, noon, yaml);
        const Deprecation &unknown = snapshot->deprecations.at(0);
        const Deprecation &known = snapshot->deprecations.at(1);
        QVERIFY(unknown.subject == u"acme/tool@v1" && unknown.facts.replacement.isEmpty()
                && !fixText(unknown).contains(u"v2"));
        QCOMPARE(known.facts.deadline, QDate(2026, 9, 23));
        QCOMPARE(known.location(), u".github/workflows/ci.yml:5");
        QCOMPARE(fixSnippet(known), u"- uses: actions/upload-artifact@v6");
        QCOMPARE(snapshot->findings.size(), 1);
    }

    void aRetiringLabelIsFlaggedBeforeAnyWarning()
    {
        Run onOldImage = run(1, {job(u"a"_s), job(u"b"_s)});
        onOldImage.jobs[0].labels = u"macOS-14"_s;
        onOldImage.jobs[0].runner = u"GitHub Actions 1"_s;
        onOldImage.jobs[1].labels = u"self-hosted, macos-14"_s;
        const SnapshotPtr snapshot = snapshotOf({onOldImage});
        QCOMPARE(snapshot->deprecations.at(0).facts.replacement, u"macos-15");
        QCOMPARE(snapshot->deprecations.at(0).places.size(), 1);
    }

    void aDeprecationClosesWhenTheWatchedBranchIsRidOfIt()
    {
        const auto openAfter = [&](const Run &later) {
            return snapshotOf({warned(run(1, {job(u"a"_s)}, noon - 1h), m_oldNode), later})->deprecations.size();
        };
        Run pullRequest = run(2, {job(u"a"_s)});
        pullRequest.event = u"pull_request"_s;
        QCOMPARE(openAfter(pullRequest), 2);
        QCOMPARE(openAfter(run(2, {job(u"a"_s, cancelled)})), 2);
        QCOMPARE(openAfter(run(2, {job(u"a"_s)})), 0);
        QCOMPARE(openAfter(run(2, {job(u"renamed"_s)})), 0);
    }

    void aWorkflowForEachLibraryMakesAGrid()
    {
        std::vector<Run> runs = runsOf(u"ab aB abc x"_s);
        for (Run &each : runs)
            each.workflow = each.workflowId = u"lib%1"_s.arg(each.number);
        const auto gridOf = [](const std::vector<Run> &all) {
            StoredProject stored(all);
            return workflowGrid(must(stored.index.matrix(stored.scope())).latest);
        };
        const HeatGrid grid = gridOf(runs);
        QVERIFY(grid.rows.size() == 3 && grid.columns.size() == 3);
        QCOMPARE(grid.at(1, 1)->ref.job->outcome, Outcome::Failed);
        QVERIFY(gridOf(runsOf(u"ab ab ab"_s)).rows.empty());
    }

    void anActionThatIsNotAllowedSaysWhy()
    {
        const ExplainedRunPtr red = explained(run(1, {job(u"a"_s, failed)}));
        const Abilities able = vocabularyOf(u"github"_s).abilities({});
        QCOMPARE(whyNot(Action::RerunFailed, *red, {.abilities = able}, true, noon), QString());
        VERIFY_CONTAINS(whyNot(Action::Cancel, *red, {.abilities = able}, true, noon), u"ended");
        VERIFY_CONTAINS(whyNot(Action::Rerun, *red, {.abilities = able}, false, noon), u"token");
        VERIFY_CONTAINS(whyNot(Action::Rerun, *red, {.archived = true, .abilities = able}, true, noon), u"archived");
        VERIFY_CONTAINS(whyNot(Action::Rerun, *red, {.canWrite = false, .abilities = able}, true, noon),
                        u"write access");
        VERIFY_CONTAINS(whyNot(Action::Rerun, *red, {.abilities = able}, true, noon + Days(31)), u"30 days");
        VERIFY_CONTAINS(whyNot(Action::RerunFailed, *explained(run(1, {job(u"a"_s)})), {.abilities = able}, true, noon),
                        u"No job failed");
    }
};

RUNBOARD_TEST(FindingsTest)

} // namespace runboard::test

#include "findings_test.moc"
