#include "models/providers/circleci/circleciparsers.h"
#include "models/providers/gitlab/gitlabparsers.h"
#include "models/providers/jenkins/jenkinsparsers.h"
#include "models/providers/jenkins/jenkinsreports.h"
#include "models/providers/jenkins/jenkinsstages.h"
#include "models/providers/registry.h"
#include "models/providers/rest/restapi.h"
#include "tests/support/httpserver.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Bodies that real servers gave, or that their makers published.
class RecordedServicesTest : public QObject
{
    Q_OBJECT

    static QByteArray bytesOf(const char *name)
    {
        return contentsOf(referencePath(u"recorded/%1.json"_s.arg(QLatin1StringView(name))));
    }
    static Json body(const char *name) { return must(Json::parse(bytesOf(name))); }
    static Run buildOf(const Json &build) { return jenkins::parseBuild(build, {u"A"_s, u"A"_s}).value(); }

private slots:
    void jenkinsBuilds()
    {
        const Run freestyle = buildOf(body("jenkins/freestyle-builds")["allBuilds"].items().at(0));
        QCOMPARE((QStringList{freestyle.id.value, freestyle.branch, freestyle.shortCommit(), freestyle.actor,
                              freestyle.handle}),
                 u"A/31 main 0f886c7 merico FreeStyleBuild"_s.split(u' '));
        QCOMPARE(epochSeconds(freestyle.created), 1650024049);

        std::vector<Outcome> outcomes;
        for (const Json &build : body("jenkins/pipeline-builds-branch-with-timeout")["allBuilds"].items())
            outcomes.push_back(buildOf(build).status.outcome);
        using enum Outcome;
        QVERIFY(outcomes == (std::vector{TimedOut, Failed, Failed, Passed, Passed, Passed}));

        const Run running = buildOf(body("jenkins/multijob-build-running"));
        QVERIFY(running.live);
        QCOMPARE(jenkins::partsOf(body("jenkins/multijob-build-running"), running).at(0).name, u"node-test-commit"_s);
        QCOMPARE(jenkins::linesOf(body("jenkins/multibranch-jobs")).at(0).fullName,
                 u"github_org/devlake-jenkins/feature-1"_s);
    }

    void jenkinsCellsAndStages()
    {
        const Json full = body("jenkins/matrix-build-full");
        QCOMPARE(jenkins::partsOf(full, buildOf(full)).size(), 11);
        const std::vector<Job> cells =
            jenkins::partsOf(body("jenkins/matrix-build-with-stale-runs"), {{u"A/19446"_s}, 19446});
        QCOMPARE(cells.size(), 15);
        QCOMPARE(cells.at(1).name, u" (nodes=alpine-latest-x64)"_s);
        QCOMPARE(cells.at(1).url, u"/job/A/nodes=alpine-latest-x64/19446/"_s);

        const std::vector<Job> stages = jenkins::parseStageList(body("jenkins/wfapi-stages-aborted"));
        QCOMPARE(stages.at(1).status.outcome, Outcome::Cancelled);
        QCOMPARE(std::ranges::count(stages, u"NOT_EXECUTED"_s, [](const Job &job) { return job.status.raw; }), 3);
    }

    void jenkinsPlugins()
    {
        const std::vector<TestReport> reports = jenkins::parseTestReport(body("jenkins/matrix-test-report"));
        QCOMPARE(reports.at(1).origin.name, u"nodes=win2016-vs2017"_s);
        QCOMPARE(reports.at(1).tests.at(0).state, TestCase::State::Failed);
        const Annotation issue =
            jenkins::parseIssue(body("jenkins/warnings-ng-issues")["issues"].items().at(0)).value();
        QVERIFY(issue.path.startsWith(u"src/main/java/") && issue.line == 59
                && issue.level == Annotation::Level::Notice);
        QCOMPARE(jenkins::coverageOf(body("jenkins/coverage-summary"))->text(), u"88.44%"_s);
    }

    void jenkinsWarningsOfEachTool()
    {
        const HttpServer server([](const HttpServer::Request &request) {
            const QString path = request.url.path().section(u'/', 4);
            if (path == u"api/json")
                return HttpReply{200,
                                 {},
                                 "{\x22"
                                 "actions\x22:[{\x22_class\x22:\x22io.jenkins.plugins.analysis.A\x22}]}"};
            if (path == u"warnings-ng/api/json")
                return HttpReply{200, {}, bytesOf("jenkins/warnings-ng-tools")};
            return path == u"java/all/api/json" ? HttpReply{200, {}, bytesOf("jenkins/warnings-ng-issues")}
                                                : HttpReply{404};
        });
        Network network;
        const Project located{.provider = u"jenkins"_s, .server = server.url()};
        const Run build{.id = {u"A/1"_s}, .jobs = {Job()}};
        const auto found = findService(located.provider)->connect(located, {network})->annotations({&build, 1}, {}, {});
        QCOMPARE(size_t(found.at(0).byJob.at(JobId()).annotations.size()),
                 body("jenkins/warnings-ng-issues")["issues"].items().size());
    }

    void circleCi()
    {
        const std::vector<Json> pipelines = body("circleci/v2-pipelines")["items"].items();
        const Run errored = circleci::runsOf(pipelines.at(0), {}, {}).at(0);
        QCOMPARE((QStringList{errored.shortCommit(), errored.title}),
                 (QStringList{u"6ba0cda"_s, u"Failed to fetch config.yml file."_s}));
        const Json fifth = *std::ranges::find(pipelines, 5, [](const Json &each) { return each["number"].integer(); });
        const Run red = circleci::runsOf(fifth, body("circleci/v2-workflows-failed")["items"].items(), {}).at(0);
        QVERIFY(red.status.outcome == Outcome::Failed && !red.live && red.updated - *red.started == 8s);
        QCOMPARE(red.actor, u"coldgust"_s);

        const Job build =
            circleci::parseJob(body("circleci/v2-workflow-jobs-failed")["items"].items().at(0), 1, {}).value();
        QVERIFY(build.name == u"build" && circleci::numberOf(build) == u"5" && *build.completed - *build.started == 3s);
        QVERIFY(circleci::remarksOf(body("circleci/v1.1-job-in-workflow")).stop.raw.isEmpty());
        QCOMPARE(circleci::remarksOf(body("circleci/v1.1-job-canceled-by-user")).stop.by, u"mtchavez"_s);
        QCOMPARE(circleci::parseTest(body("circleci/v1.1-tests")["tests"].items().at(0)).state,
                 TestCase::State::Passed);

        const HttpServer server(
            [](const HttpServer::Request &) { return HttpReply{200, {}, bytesOf("circleci/v2-project")}; });
        Network network;
        const Project located{.provider = u"circleci"_s, .server = server.url()};
        QCOMPARE(must(findService(located.provider)->connect(located, {network})->describe({})).defaultBranch,
                 u"master"_s);
    }

    void gitLab()
    {
        const Run listed = parsedEach(body("gitlab/pipelines-list").items(), gitlab::parsePipeline).at(0);
        QVERIFY(listed.id.value == u"1191917538" && listed.number == 3 && listed.branch == u"feature");
        const Run red = gitlab::parsePipeline(body("gitlab/pipeline-failed")).value();
        QVERIFY(red.pullRequest == 5500 && red.trigger == Trigger::PullRequest
                && red.status.outcome == Outcome::Failed);
        QCOMPARE(gitlab::parsePipeline(body("gitlab/pipeline-success-with-warnings"))->status.outcome, Outcome::Passed);
        QCOMPARE(gitlab::coverageOf(body("gitlab/pipeline-merge-request-coverage"))->text(), u"68.49%"_s);

        const Job go = parsedEach(body("gitlab/pipeline-jobs").items(), gitlab::parseJob).at(0);
        QVERIFY(go.name == u"golang 1.13" && *go.completed - *go.started == 92s);
        QCOMPARE(parsedEach(body("gitlab/pipeline-bridges").items(), gitlab::parseJob).at(0).status.outcome,
                 Outcome::Queued);
        QCOMPARE(parsedEach(body("gitlab/project-jobs-current-fields").items(), gitlab::parseJob).at(0).status.outcome,
                 Outcome::Failed);
        std::vector<Json> retried = body("gitlab/project-jobs-retried-and-canceled").items();
        std::erase_if(retried, [](const Json &job) { return job["pipeline"]["id"].integer() != 18; });
        const std::vector<Job> tries = gitlab::withAttempts(parsedEach(retried, gitlab::parseJob));
        QVERIFY(tries.at(0).status.outcome == Outcome::Cancelled && tries.at(2).attempt == 3);
        QCOMPARE(gitlab::parseTestReport(body("gitlab/pipeline-test-report")).at(0).tests.at(0).state,
                 TestCase::State::Passed);
    }
};

RUNBOARD_REFERENCE_TEST(RecordedServicesTest)

} // namespace runboard::test

#include "recordedservices_test.moc"
