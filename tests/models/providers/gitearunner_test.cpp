#include "models/analysis/errors/logreading.h"
#include "models/analysis/matrix/workflowdefinition.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/providers/gitea/giteaattempts.h"
#include "models/providers/gitea/gitealogs.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

namespace runboard::test {

class GiteaRunnerTest : public QObject
{
    Q_OBJECT

private slots:
    void givesTheReasonOfTheStepThatCounts_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("reason");
        const QString exit = u"##[error]Process completed with exit code 1.\n"_s;
        const QString probe = u"probe.c:1:1: error: no such type\n"_s;
        QTest::newRow("allowed failure") << u"Job: t\n::group::Run cc probe.c\n::endgroup::\n"_s + probe + exit
                + u"::group::Run ./pack\n::endgroup::\nValueError: empty\n"_s
                + exit << "ValueError";
        QTest::newRow("allowed failure, old runner")
            << u"r received task 1 of job t, by push\n⭐ Run Main Probe\n"_s + probe
                + u"  ❌  Failure - Main Probe\nValueError: empty\n  ❌  Failure - Main ./pack\nexitcode '1': failure\n🏁  Job failed\n"_s
            << "ValueError";
        QTest::newRow("failure before a clean-up") << u"Job: t\n::group::Run ./pack\n::endgroup::\n"_s + probe + exit
                + u"::group::Run ./tidy\n::endgroup::\nValueError: empty\n"_s
                + exit << "no such type";
        QTest::newRow("script")
            << u"::group::Run if x; then\necho no space left on device\n::endgroup::\nit is too large\n"_s + exit
            << "it is too large";
        QTest::newRow("command")
            << u"⭐ Run Main Check\n::error file=a.txt,line=3::no such version\n\nSee the guide.\n  ❌  Failure - Main Check\n"_s
            << "a.txt:3: no such version";
    }

    void givesTheReasonOfTheStepThatCounts()
    {
        QFETCH(QString, log);
        QFETCH(QString, reason);
        const QString yaml =
            u"jobs: {t: {steps: [{name: Probe, run: cc probe.c, continue-on-error: true}, {run: ./pack}, {run: ./tidy, if: always()}]}}"_s;
        const Log marked(
            gitea::withGitHubMarkers(log.toUtf8(), [&](const QString &key) { return parseSteps(yaml, key); }));
        VERIFY_CONTAINS(readLog(marked).explanation.errors.at(0).headline(), reason);
    }

    void readsMatrixValuesInTheOrderOfTheirAxes()
    {
        const QString yaml =
            u"jobs: {t: {strategy: {matrix: {server: [v1, v2], client: [v1, v2], include: [{server: v2, tls: {on: 1}}]}}}}"_s;
        const WorkflowDefinition definition(u"ci"_s, {{u"ci"_s, yaml}}, MatrixNaming::ByAxisName);
        QCOMPARE(definition.match(u"t (v2, v1)"_s)->axes, (Leaves{{u"server"_s, u"v1"_s}, {u"client"_s, u"v2"_s}}));
        QCOMPARE(definition.match(u"t (v1, v2, map[on:1])"_s)->axes.first().second, u"v2"_s);
    }

    void rebuildsAnAttemptFromTheTasks()
    {
        const Run twice = rerun(run(1, {job(u"a"_s, failed), job(u"b"_s)}), {job(u"a"_s)});
        std::vector<Job> executions{
            twice.jobs.at(0), twice.jobs.at(1),
            *std::ranges::find_if(twice.jobs, [](const Job &each) { return each.attempt == 2 && each.name == u"a"; })};
        std::vector<Job> listed{executions[2], executions[1]};
        listed[0].id = executions[0].id;

        const std::vector<Job> all =
            gitea::withListedJobs(gitea::withListedJobs({}, gitea::earlierLists(listed, executions).at(0)), listed);

        QStringList results;
        for (const Job &each : all)
            results.append(u"%1%2 %3"_s.arg(each.name, QString::number(each.attempt), each.status.raw));
        QCOMPARE(results, (QStringList{u"a1 failure"_s, u"b1 success"_s, u"a2 success"_s}));
    }

    void waitForNeedsIsNoTimeInTheQueue()
    {
        Run made = run(1, {job(u"build"_s), job(u"publish"_s)});
        made.jobs[1].started = *made.jobs[0].completed + 2s;
        made.jobs[1].completed = *made.jobs[1].started + 9s;
        QCOMPARE(explained(made, u"jobs: {build: {}, publish: {needs: build}}"_s)->executions.at(1).queueTime, 2s);
    }
};

RUNBOARD_TEST(GiteaRunnerTest)

} // namespace runboard::test

#include "gitearunner_test.moc"
