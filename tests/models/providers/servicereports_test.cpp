#include "models/analysis/runs/actions.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/base/text.h"
#include "models/formats/json.h"
#include "models/providers/gitlab/gitlabparsers.h"
#include "models/providers/jenkins/jenkinsreports.h"
#include "models/providers/registry.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

namespace runboard::test {

class ServiceReportsTest : public QObject
{
    Q_OBJECT

    static Json parsed(QByteArray text) { return must(Json::parse(text.replace('`', '\x22'))); }

private slots:
    void jenkinsGivesCausesAndRetries()
    {
        const auto tests =
            jenkins::parseTestReport(
                parsed("{`suites`: [{`cases`: [{`name`: `a`, `status`: `FAILED`, `errorStackTrace`: `not equal`},"
                       "{`name`: `b`, `status`: `PASSED`, `flakyFailures`: [{`message`: `timed out`}]}]}]}"))
                .at(0)
                .tests;
        QCOMPARE(tests.at(0).message, u"not equal"_s);
        QCOMPARE(tests.at(1).state, TestCase::State::Flaky);
    }

    void jenkinsGivesTheCommitsOfABuild()
    {
        const auto commits = jenkins::parseChangeSets(
            parsed("{`changeSets`: [{`items`: [{`commitId`: `c1`, `msg`: `One`}, {`commitId`: `c2`}]}]}"));
        QCOMPARE(commits.size(), 2);
        QCOMPARE(commits.at(0).title, u"One"_s);
    }

    void gitLabNamesAReportThatItCannotRead()
    {
        QCOMPARE(
            gitlab::parseTestReport(parsed("{`test_suites`: [{`name`: `a`, `suite_error`: `bad XML`}]}")).at(0).problem,
            u"bad XML"_s);
    }

    void shardsThatShareAReportGetOnlyTheirOwnFailures()
    {
        const auto failuresOf = [](const QString &third) {
            Run made = run(1, {job(u"rspec 1/3"_s, failed), job(u"rspec 2/3"_s), job(u"rspec 3/3"_s, third)});
            made.testReports = {{.origin = {.name = u"rspec"_s},
                                 .troubles = {{u"a"_s, TestCase::State::Failed}, {u"b"_s, TestCase::State::Failed}}}};
            return explained(made)->executions.at(0).failedTests;
        };
        QCOMPARE(failuresOf(passed), (QStringList{u"a"_s, u"b"_s}));
        QCOMPARE(failuresOf(failed), QStringList());
    }

    void gitLabRetriesAJobWhileItsPipelineRuns()
    {
        const auto obstacleOn = [](const QString &service) {
            return obstacleToRerun(Action::RerunJob, {.live = true, .created = noon},
                                   {.abilities = vocabularyOf(service).abilities({})}, true, noon);
        };
        QCOMPARE(obstacleOn(u"gitlab"_s), std::nullopt);
        QCOMPARE(obstacleOn(u"github"_s), Obstacle::NotEnded);
    }
};

RUNBOARD_TEST(ServiceReportsTest)

} // namespace runboard::test

#include "servicereports_test.moc"
