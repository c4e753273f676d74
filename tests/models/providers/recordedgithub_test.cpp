#include "models/domain/base/text.h"
#include "models/providers/github/githubparsers.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Replies that GitHub really sent.
class RecordedGitHubTest : public QObject
{
    Q_OBJECT

    static Json recorded(const QString &name)
    {
        return must(Json::parse(contentsOf(referencePath(u"recorded/github/%1.json"_s.arg(name)))));
    }

    static ExplainedRunPtr runWithJobs(const QString &runFile, const QString &jobsFile)
    {
        Run run = must(github::parseRun(recorded(runFile)));
        run.jobs = must(github::parseJobs(recorded(jobsFile))).items;
        run.fetchState = FetchState::Complete;
        return explained(run);
    }

private slots:
    void runLists()
    {
        const auto filtered = must(github::parseRuns(recorded(u"runs-list-filtered-page1"_s)));
        QCOMPARE(filtered.items.size(), 20);
        QVERIFY(std::ranges::all_of(filtered.items, [](const Run &run) {
            return run.trigger == Trigger::Manual && !run.live && run.branchLabel() == u"main";
        }));

        const Run old = must(github::parseRuns(recorded(u"runs-list-in-progress-old-shape"_s))).items.at(0);
        QVERIFY(old.live && old.attempt == 1 && !old.started);
        QCOMPARE(old.status.outcome, Outcome::Running);
        QCOMPARE(old.title, u"Create failing-workflow.yml");

        const Run waiting = must(github::parseRuns(recorded(u"runs-list-fork-pr-action-required"_s))).items.at(0);
        QVERIFY(waiting.status.outcome == Outcome::Waiting && !waiting.live && !waiting.fork.isEmpty());
    }

    void singleRuns()
    {
        const Run approved = must(github::parseRun(recorded(u"run-attempt2-after-approval"_s)));
        QVERIFY(approved.attempt == 2 && approved.started > approved.created);
        QCOMPARE(approved.branchLabel(), u"holly-cummins:main");

        const ExplainedRunPtr push = runWithJobs(u"run-push-matrix"_s, u"jobs-push-matrix"_s);
        QVERIFY(!push->run.pullRequest);
        QCOMPARE(push->outcome, Outcome::Passed);
        QVERIFY(!push->layout->matrices().empty());

        const ExplainedRunPtr target = runWithJobs(u"run-pr-target-failure"_s, u"jobs-pr-target-failure"_s);
        QCOMPARE(target->outcome, Outcome::Failed);
        QCOMPARE(target->executions.at(0).job.id, JobId(61806350920));
    }

    void testReportsAreNotJobs()
    {
        const ExplainedRunPtr run = runWithJobs(u"run-attempt-cancelled-matrix"_s, u"jobs-cancelled-matrix-reusable"_s);
        QCOMPARE(run->executions.size(), 13);
        QCOMPARE(run->reports.size(), 8);
        QCOMPARE(run->executions.at(0).runnerTime, 137s);
        QCOMPARE(run->executions.at(0).queueTime, 8s);
        QCOMPARE(run->executions.at(0).job.steps.size(), 20);
    }

    void jobsThatNeverRan()
    {
        const std::vector<Job> jobs = must(github::parseJobs(recorded(u"jobs-skipped-self-hosted-trimmed"_s))).items;
        QVERIFY(jobs.at(0).status.outcome == Outcome::Skipped && !jobs.at(0).hadRunner && !jobs.at(0).isReport);
        QCOMPARE(jobs.at(2).labels, u"self-hosted, linux.2xlarge");
        // Step times carry an offset from UTC.
        QVERIFY(jobs.at(2).steps.at(0).started >= *jobs.at(2).started - 1min
                && jobs.at(2).steps.at(0).started <= jobs.at(2).completed);

        const Job waiting = must(github::parseJob(recorded(u"job-waiting-from-webhook"_s)));
        QVERIFY(waiting.status.outcome == Outcome::Waiting && !waiting.hadRunner && !waiting.isOver());
    }

    void annotations()
    {
        const auto read = [](const QString &name) {
            return must(github::parseAnnotations(recorded(u"annotations-"_s + name))).items;
        };
        const std::vector<Annotation> mixed = read(u"mixed-levels"_s);
        QCOMPARE(interpret(mixed.at(0)).kind, MessageKind::Deprecation);
        QVERIFY(mixed.at(1).level == Annotation::Level::Warning && mixed.at(1).path.isEmpty() && !mixed.at(1).line);
        QCOMPARE(locationOf(mixed.at(2)), u"tests/tt_metal/tt_metal/api/test_shape_base.cpp:56");
        QCOMPARE(interpret(read(u"job-timeout"_s).at(0)).cause, Cause::Timeout);
        QCOMPARE(interpret(read(u"runner-image-warning"_s).at(0)).subjects, QStringList{u"ubuntu-latest"_s});
        QVERIFY(read(u"pr-target-failure"_s).at(0).message.contains(u'\n'));
    }

    void otherLists()
    {
        QCOMPARE(must(github::parseWorkflows(recorded(u"workflows-list"_s))).items.at(0),
                 (Workflow{u"6817859"_s, u"test-workflow"_s, u".github/workflows/test-workflow.yml"_s, true}));
        const Artifact artifact = must(github::parseArtifacts(recorded(u"artifacts-for-run"_s))).items.at(0);
        QVERIFY(artifact.name == u"artifact2" && artifact.bytes == 152 && !artifact.expired);
        QCOMPARE(must(github::parseCheckRuns(recorded(u"check-runs-page1"_s))).items.at(0).job, JobId(514982798));
        QCOMPARE(must(github::parseCheckRuns(recorded(u"check-runs-page2"_s))).items.at(1).count, 0);
        QVERIFY(must(github::parseSuites(recorded(u"graphql-error-with-200"_s), 1)).at(0).byJob.empty());
        QVERIFY(!github::parseRun(recorded(u"error-404-run"_s)));
    }
};

RUNBOARD_REFERENCE_TEST(RecordedGitHubTest)

} // namespace runboard::test

#include "recordedgithub_test.moc"
