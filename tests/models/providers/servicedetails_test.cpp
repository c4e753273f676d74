#include "models/sync/codehost/codehostsync.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/servicebench.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

namespace runboard::test {

/// What only one service has, through the real client, sync and store.
class ServiceDetailsTest : public QObject, ServiceBench
{
    Q_OBJECT

    QStringList testReportsOf(const Run &run)
    {
        const auto reports = must(syncer().perform(
            *m_project, [&](SyncPass &pass, const Call &call) { return pass.provider.testReports(run, call); }));
        QStringList failures;
        for (const TestReport &report : reports.value()) {
            for (const TestCase &test : report.tests)
                failures.append(report.origin.name + u": "_s + test.name);
        }
        return failures;
    }

    static QString coverageOf(const SnapshotPtr &snapshot)
    {
        const std::vector<CommitCoverage> &measured = snapshot->measured;
        const auto found = std::ranges::find(measured, CoverageSource::Artifacts, &CommitCoverage::source);
        return found == measured.end() ? QString() : found->coverage->percent.text();
    }

private slots:
    void init() { reset(); }

    void jenkinsBranchAddsItsMultibranchProject()
    {
        serve(u"jenkins"_s, {});
        answer(
            u"app/api/json"_s,
            "{`_class`:`WorkflowMultiBranchProject`,`fullName`:`acme/app`,`jobs`:["
            "{`fullName`:`acme/app/trunk`,`color`:`blue`,`actions`:[{`_class`:`PrimaryInstanceMetadataAction`}],`lastBuild`:{`timestamp`:NOON}},"
            "{`fullName`:`acme/app/fix%2Flogin`,`color`:`red`,`lastBuild`:{`timestamp`:NOON}},"
            "{`fullName`:`acme/app/PR-7`,`color`:`red`,`lastBuild`:{`timestamp`:NOON}}]}");
        answer(u"PR-7/api/json"_s, "{`fullName`:`acme/app/PR-7`,`property`:[{`_class`:`x.BranchJobProperty`}]}");
        answer(u"job/(trunk|fix%252Flogin|PR-7)/api/json.tree=allBuilds"_s,
               "{`allBuilds`:[{`_class`:`x.WorkflowRun`,`number`:1,`result`:`FAILURE`,`timestamp`:NOON}]}");
        answer(u"/1/api/json"_s, "{`_class`:`x.WorkflowRun`}");

        const SnapshotPtr snapshot = synced(u"job/PR-7/1/"_s);
        QCOMPARE(snapshot->project().name, u"acme/app"_s);
        QCOMPARE(snapshot->project().defaultBranch, u"trunk"_s);
        QStringList runs;
        for (const ExplainedRunPtr &each : snapshot->runs)
            runs.append(u"%1 %2 %3"_s.arg(each->run.workflow, each->run.branch).arg(each->run.pullRequest.value_or(0)));
        runs.sort();
        QCOMPARE(runs, (QStringList{u"app PR-7 7"_s, u"app fix/login 0"_s, u"app trunk 0"_s}));

        const RunId build{u"acme/app/fix%2Flogin/1"_s};
        answer(u"POST"_s, HttpReply{302, {{"Location", "/ci/job/acme/job/app/job/fix%252Flogin/"}}});
        QVERIFY(act(Action::Rerun, build));
        QCOMPARE(requests(u"POST /ci/job/acme/job/app/job/fix%252Flogin/1/replay/rebuild"_s).size(), 1);
        answer(u"POST"_s, HttpReply{302, {{"Location", "/oauth2/authorize"}}});
        QCOMPARE(act(Action::Cancel, build).error().kind, Error::Kind::Forbidden);
    }

    void jenkinsRebuildsWithTheSameParametersOrNotAtAll()
    {
        serve(u"jenkins"_s, {run(1, {job(u"a"_s)})});
        const RunId build = synced()->runs.at(0)->run.id;
        answer(
            u"/1/api/json"_s,
            "{`_class`:`x.FreeStyleBuild`,`actions`:[{`parameters`:[{`name`:`A`,`value`:``},{`name`:`B`,`value`:true}]},"
            "{`parameters`:[{`name`:`B`,`value`:false},{`name`:`ADDED`,`value`:`x`},{`name`:`SECRET`}]}]}");
        QVERIFY(act(Action::Rerun, build));
        answer(u"parameterDefinitions"_s, "{`property`:[{`parameterDefinitions`:[{`name`:`A`},{`name`:`B`}]}]}");
        QVERIFY(act(Action::Rerun, build));
        answer(u"parameterDefinitions"_s, "{`property`:[{`parameterDefinitions`:[{`name`:`SECRET`}]}]}");
        VERIFY_CONTAINS(act(Action::Rerun, build).error().message, u"SECRET");
        QCOMPARE(requests(u"POST"_s),
                 (QStringList{u"POST /ci/job/acme/job/app/build?"_s,
                              u"POST /ci/job/acme/job/app/buildWithParameters?A=&B=true"_s}));
    }

    void jenkinsMatrixCellsBringTheirCoverage()
    {
        serve(u"jenkins"_s, {run(1, {})});
        answer(u"allBuilds"_s,
               "{`allBuilds`:[{`_class`:`x.MatrixBuild`,`number`:1,`result`:`SUCCESS`,`timestamp`:NOON}]}");
        answer(
            u"app/1/api/json"_s,
            "{`runs`:[{`number`:1,`result`:`SUCCESS`,`url`:`http://inner.invalid/job/app/os=a/1/`,`artifacts`:[{`relativePath`:`out/lines.info`}]},"
            "{`number`:1,`result`:`SUCCESS`,`url`:`http://inner.invalid/job/app/os=b/1/`,`artifacts`:[{`relativePath`:`out/lines.info`}]}]}");
        answer(u"/ci/job/acme/job/app/os=a/1/artifact/out/lines.info"_s, lcov("a.c", "hmmm"));
        answer(u"/ci/job/acme/job/app/os=b/1/artifact/out/lines.info"_s, lcov("a.c", "mhmm"));
        QCOMPARE(coverageOf(synced()), QString());

        m_box->editPreferences([](Preferences &chosen) { chosen.coverage.artifactNames = {u"*.info"_s}; });
        QCOMPARE(coverageOf(synced()), Percent::of(50).text());
    }

    void jenkinsStageThatGainsChildrenLeavesNoTrace()
    {
        serve(u"jenkins"_s, {run(1, {job(u"a"_s, u"in_progress"_s)})});
        answer(u"stages/tree"_s, "{`data`:{`stages`:[{`id`:`1`,`name`:`Test`,`state`:`running`}]}}");
        QCOMPARE(jobsOf(synced()->runs.at(0)), u"Test=running"_s);

        (*m_server)->runs = {run(1, {job(u"a"_s)})};
        answer(
            u"stages/tree"_s,
            "{`data`:{`stages`:[{`id`:`1`,`name`:`Test`,`children`:[{`id`:`2`,`name`:`unit`,`state`:`success`}]}]}}");
        answer(u"testReport"_s,
               "{`suites`:[{`enclosingBlockNames`:[`unit`],`cases`:[{`name`:`adds`,`status`:`FIXED`}]}]}");
        const ExplainedRunPtr build = synced()->runs.at(0);
        QCOMPARE(jobsOf(build), u"Test / unit=passed"_s);
        QCOMPARE(testReportsOf(build->run), QStringList{u"unit: adds"_s});
    }

    void circleCiApprovalWaitsAndThenGoesOn()
    {
        serve(u"circleci"_s, {run(1, {job(u"hold"_s, u"on_hold"_s), job(u"ship"_s, u"blocked"_s)})});
        const auto workflowIs = [this](const QByteArray &status) {
            answer(uR"(pipeline/\d+/workflow)"_s,
                   "{`items`:[{`id`:`5000000001-1`,`name`:`CI`,`created_at`:`2026-03-16T12:00:00Z`,`status`:`" + status
                       + "`}]}");
        };
        workflowIs("on_hold");
        const SnapshotPtr held = synced();
        QCOMPARE(held->runs.at(0)->outcome, Outcome::Waiting);
        QCOMPARE(jobsOf(held->runs.at(0)), u"hold=waiting ship=queued"_s);
        QCOMPARE(whyNot(Action::Cancel, *held->runs.at(0), held->project(), true, noon), QString());

        (*m_server)->runs = {run(1, {job(u"hold"_s), job(u"ship"_s, u"in_progress"_s)})};
        workflowIs("running");
        QCOMPARE(jobsOf(synced()->runs.at(0)), u"hold=passed ship=running"_s);
    }

    void circleCiContainersAddUpAndHaveTests()
    {
        serve(u"circleci"_s, {run(1, {job(u"test"_s)})});
        answer(
            u"/artifacts"_s,
            "{`items`:[{`path`:`lcov.info`,`node_index`:0,`url`:`ORIGIN/files/0`},{`path`:`lcov.info`,`node_index`:1,`url`:`ORIGIN/files/1`}]}");
        answer(u"/files/0"_s, lcov("a.c", "hhmm"));
        answer(u"/files/1"_s, lcov("a.c", "mmhm"));
        answer(u"/tests"_s, "{`items`:[{`name`:`adds`,`result`:`failure`}]}");
        const SnapshotPtr snapshot = synced();
        QCOMPARE(coverageOf(snapshot), Percent::of(75).text());
        QCOMPARE(testReportsOf(snapshot->runs.at(0)->run), QStringList{u"test: adds"_s});
    }

    void gitLabChildOutlivesItsParentAndIsRetriedToo()
    {
        serve(u"gitlab"_s, {run(1, {job(u"lint"_s)})});
        answer(
            u"0001/bridges"_s,
            "[{`id`:2,`name`:`gpu`,`status`:`success`,`downstream_pipeline`:{`id`:9,`project_id`:7,`status`:`failed`}}]");
        answer(u"/9/jobs"_s, "[{`id`:3,`name`:`a`,`status`:`running`}]");
        QCOMPARE(jobsOf(synced()->runs.at(0)), u"gpu / a=running lint=passed"_s);

        answer(u"/9/jobs"_s, "[{`id`:3,`name`:`a`,`status`:`failed`}]");
        answer(u"/9/test_report"_s, "{`test_suites`:[{`name`:`a`,`test_cases`:[{`name`:`adds`,`status`:`failed`}]}]}");
        answer(u"0001/test_report"_s, "{}");
        const ExplainedRunPtr pipeline = synced()->runs.at(0);
        QCOMPARE(jobsOf(pipeline), u"gpu / a=unstable lint=passed"_s);
        QCOMPARE(testReportsOf(pipeline->run), QStringList{u"gpu / a: adds"_s});
        QVERIFY(act(Action::RerunFailed, pipeline->run.id));
        QCOMPARE(requests(u"/retry"_s).size(), 2);
    }

    void gitLabRetryLeavesTheOthersTheirErrorsAndNoPauseInTheDuration()
    {
        const Run first = run(1, {job(u"a"_s, failed), job(u"b"_s, failed)});
        serve(u"gitlab"_s, {rerun(first, {job(u"a"_s)})});
        (*m_server)->downloads[qint64(first.jobs.at(1).id)] = "b.c:1:2: error: no b\n";
        const ExplainedRunPtr pipeline = synced()->runs.at(0);
        VERIFY_CONTAINS(pipeline->find(first.jobs.at(1).id)->error()->headline(), u"no b");
        QCOMPARE(pipeline->duration, 2min);
    }

    void gitLabMergeRequestIsComparedWithItsOwnTarget()
    {
        Run topic = run(1, {job(u"test"_s)});
        topic.branch = u"topic"_s;
        serve(u"gitlab"_s, {topic});
        answer(
            u"merge_requests"_s,
            "[{`iid`:4,`state`:`opened`,`source_branch`:`topic`,`target_branch`:`stable`,`created_at`:`2026-03-16T10:00:00Z`,`sha`:`"
                + topic.commit.toUtf8() + "`}]");
        answer(u"0001/jobs"_s,
               "[{`id`:3,`name`:`coverage`,`status`:`success`,`artifacts`:[{`file_type`:`archive`,`size`:9}]}]");
        answer(u"jobs/3/artifacts"_s, HttpReply{200, {}, zipped({{"lcov.info", lcov("a.c", "hmhh")}})});
        answer(u"compare.from=stable"_s,
               "{`commits`:[],`diffs`:[{`old_path`:`a.c`,`new_path`:`a.c`,`diff`:`@@ -0,0 +1,2 @@\\n+x\\n+y\\n`}]}");
        answer(u"merge_base"_s, "{`id`:`abc`}");
        const SnapshotPtr snapshot = synced();
        const PullSummary &request = snapshot->pulls.at(0);
        QCOMPARE(request.pull.patch.mergeBase, u"abc"_s);
        const ComparisonPtr lines = must(syncer().perform(*m_project, [&](SyncPass &pass, const Call &call) {
            return codehost::compareLines(pass, request.coverage.value().diff, 4, call);
        }));
        QVERIFY(lines->hasDiff);
        QCOMPARE(lines->totals.patch.value().percent, Percent::of(50));
    }

    void giteaArtifactsGiveCoverage()
    {
        serve(u"gitea"_s, {run(1, {job(u"a"_s)})});
        answer(u"/artifacts"_s, "{`total_count`:1,`artifacts`:[{`id`:5,`name`:`coverage`}]}");
        answer(u"artifacts/5/zip"_s, HttpReply{200, {}, zipped({{"lcov.info", lcov("a.c", "hm")}})});
        QCOMPARE(coverageOf(synced()), Percent::of(50).text());
    }
};

RUNBOARD_TEST(ServiceDetailsTest)

} // namespace runboard::test

#include "servicedetails_test.moc"
