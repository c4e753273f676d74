#include "models/analysis/matrix/joblayouts.h"
#include "models/formats/log.h"
#include "models/net/apiclient.h"
#include "models/providers/address.h"
#include "models/providers/gitlab/gitlabparsers.h"
#include "models/providers/jenkins/jenkinsparsers.h"
#include "models/providers/jenkins/jenkinsstages.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"
#include "tests/support/fakeci.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// What is particular to one service, and how hosts are reached.
class ServicesTest : public QObject
{
    Q_OBJECT

    static QByteArray quoted(QByteArray text) { return text.replace('`', '\x22'); }
    static Json jsonOf(const QByteArray &text) { return must(Json::parse(quoted(text))); }

private slots:
    void readsAddresses_data()
    {
        QTest::addColumn<QString>("read");
        const auto row = [](const char *typed, const char *read) { QTest::newRow(typed) << QString::fromUtf8(read); };
        row("https://gitlab.com/a/b/c/-/pipelines/12/", "gitlab https://gitlab.com a/b/c 12");
        row("GitLab.com/a/b/-/merge_requests/7", "gitlab https://gitlab.com a/b ");
        row("https://gitlab.com/a/b/-/tree/main/job/x", "gitlab https://gitlab.com a/b ");
        row("https://gitlab.com/a/b/pipelines/3", "gitlab https://gitlab.com a/b 3");
        row("git@gitlab.com:a/b/c.git", "gitlab https://gitlab.com a/b/c ");
        row("https://app.circleci.com/pipelines/github/o/r?branch=main", "circleci https://circleci.com gh/o/r ");
        row("https://circleci.com/gh/o/r/36", "circleci https://circleci.com gh/o/r ");
        row("https://gitea.com/o/r.git", "gitea https://gitea.com o/r ");
        row("https://h.test/jenkins/view/All/job/F/job/A/17/console", "jenkins https://h.test/jenkins F/A F/A/17");
        row("https://h.test/job/R/job/feature%252Fx/3/", "jenkins https://h.test R/feature%2Fx R/feature%2Fx/3");
        row("https://h.test/job/M/os=linux,jdk=17/9/", "jenkins https://h.test M M/9");
        row("https://h.test/blue/organizations/jenkins/F%2FA/detail/PR-2/4/pipeline",
            "jenkins https://h.test F/A/PR-2 F/A/PR-2/4");
        row("https://h.test/o/r/actions/runs/5/job/6", "github https://h.test o/r 5");
    }

    void readsAddresses()
    {
        const Address address = must(parseAddress(QString::fromUtf8(QTest::currentDataTag()), {}));
        const Project &project = address.project;
        QTEST((QStringList{project.provider, project.server.toString(), project.name,
                           address.link.value_or(Link()).run.value}
                   .join(u' ')),
              "read");
    }

    void offersOnlyOtherServicesBehindChecks()
    {
        QCOMPARE(projectBehindLink(QUrl(u"https://git.test/a/b/-/pipelines/1"_s))->project.provider, u"gitlab"_s);
        QCOMPARE(projectBehindLink(QUrl(u"https://h.test/job/A/1/display/redirect"_s))->project.name, u"A"_s);
        QVERIFY(!projectBehindLink(QUrl(u"https://github.com/o/r/actions/runs/1/job/2"_s)));
        QVERIFY(!projectBehindLink(QUrl(u"https://docs.test/build/1"_s)));
    }

    void aTokenIsOnlyForItsOwnHost()
    {
        QProcessEnvironment environment;
        for (const QString &entry :
             u"GITLAB_TOKEN=g JENKINS_USER_ID=u JENKINS_API_TOKEN=j JENKINS_URL=https://h.test/ci/"_s.split(u' '))
            environment.insert(entry.section(u'=', 0, 0), entry.section(u'=', 1));
        const auto tokenFor = [&](const QString &service, const QString &server) {
            return findService(service)->environmentToken(QUrl(server), environment).secret;
        };
        QCOMPARE(tokenFor(u"gitlab"_s, u"https://gitlab.com"_s), "g");
        QCOMPARE(tokenFor(u"gitlab"_s, u"https://h.test"_s), "");
        QCOMPARE(tokenFor(u"jenkins"_s, u"https://h.test/ci"_s), "u:j");
        QCOMPARE(tokenFor(u"jenkins"_s, u"https://other.test"_s), "");
    }

    void plainHttpGetsATokenOnlyOnceAgreedAndThroughItsProxy()
    {
        QTemporaryDir folder;
        HttpServer proxy([](const HttpServer::Request &request) {
            return HttpReply{200, {}, request.headers.value("authorization")};
        });
        const QUrl server(u"http://ci.invalid"_s);
        const auto headerSent = [&](bool agreed) {
            HostPolicies writer;
            writer.keepIn(folder.filePath(u"settings.ini"_s));
            writer.set(server, must(checkedPolicy({{}, proxy.url().authority(), agreed})));
            Network network(quickPacing);
            network.hosts().keepIn(folder.filePath(u"settings.ini"_s));
            const ApiClient client({network, {"secret"}}, {server, {}, [](const HttpReply &) { return false; }});
            return must(
                client.fetch({{server}}, {}, [](const HttpReply &reply) { return Result<QByteArray>(reply.body); }));
        };
        QCOMPARE(headerSent(false), "");
        QCOMPARE(headerSent(true), "Bearer secret");

        VERIFY_CONTAINS(checkedPolicy({{}, u"me:secret@proxy:1"_s}).error().message, u"not stored");
        writeFile(folder.filePath(u"ca.der"_s), "0\x82");
        VERIFY_CONTAINS(checkedPolicy({folder.filePath(u"ca.der"_s)}).error().message, u"PEM");
    }

    void matrixNamesGiveAxes()
    {
        const JobLayout lab =
            layoutOf({u"test: [linux, 3.12]"_s, u"test: [linux, 3.13]"_s, u"test: [macos, 3.12]"_s}, nullptr);
        QCOMPARE(lab.find(u"test: [macos, 3.12]"_s)->entry->values, (QStringList{u"macos"_s, u"3.12"_s}));

        const Run build{
            .jobs = jenkins::parseStageTree(jsonOf(
                "{`data`:{`stages`:[{`id`:`1`,`name`:`All`,`children`:["
                "{`id`:`2`,`name`:`Matrix - OS = 'linux', JDK = '17'`,`children`:[{`id`:`4`,`name`:`Test`,`state`:`failure`}]},"
                "{`id`:`3`,`name`:`Matrix - OS = 'mac', JDK = '21'`,`children`:[{`id`:`5`,`name`:`Test`,`state`:`success`}]}]}]}}"))};
        QCOMPARE(build.jobs.at(0).status.outcome, Outcome::Failed);
        const JobLayout cells = layoutOf(build.jobNames(), nullptr);
        QCOMPARE(cells.matrices().at(0).axes, (QStringList{u"OS"_s, u"JDK"_s}));
        QCOMPARE(cells.find(build.jobs.at(1).name)->entry->values, (QStringList{u"mac"_s, u"21"_s}));
    }

    void jenkinsNamesWhyABuildStopped()
    {
        const auto causeOf = [](const QByteArray &result, const QByteArray &cause) {
            const Json build = jsonOf("{`number`:1,`timestamp`:1700000000000,`result`:`" + result
                                      + "`,`actions`:[{},{`causes`:[" + cause + "]}]}");
            Run stopped = jenkins::parseBuild(build, {u"A"_s, u"A"_s}).value();
            stopped.jobs = {jenkins::wholeBuild(stopped)};
            Stop &stop = stopped.jobs.front().stop = jenkins::interruptionOf(build);
            stop.cause = vocabularyOf(u"jenkins"_s).causeOf(stop.raw);
            return explained(stopped)->executions.at(0).cancellation.value();
        };
        QCOMPARE(causeOf("ABORTED", "{`_class`:`x$UserInterruption`,`shortDescription`:`Aborted by A B`}").by,
                 u"A B"_s);
        QCOMPARE(causeOf("ABORTED", "{`_class`:`x$UserInterruption`,`shortDescription`:`Abgebrochen`}").cause,
                 Cause::User);
        QCOMPARE(causeOf("NOT_BUILT", "{`_class`:`x$CancelledCause`}").cause, Cause::Superseded);
    }

    void gitLabHasChildrenAllowedFailuresMergeRequestsAndDeployments()
    {
        Sandbox box;
        FakeCi lab(u"gitlab"_s);
        const Run only = run(1, {job(u"lint"_s)});
        lab->runs = {only};
        const auto answer = [&](const QString &pattern, const QByteArray &body) {
            lab->faults.push_back({pattern, {200, {}, quoted(body)}});
        };
        answer(u"0001/bridges"_s,
               "[{`id`:2,`name`:`gpu`,`status`:`success`,`downstream_pipeline`:{`id`:9,`project_id`:7}}]");
        answer(u"/9/jobs"_s,
               "[{`id`:3,`name`:`a`,`status`:`failed`,`allow_failure`:true},{`id`:4,`name`:`b`,`status`:`manual`},"
               "{`id`:5,`name`:`c`,`status`:`failed`,`failure_reason`:`job_execution_timeout`}]");
        answer(u"merge_requests"_s,
               "[{`iid`:4,`state`:`opened`,`sha`:`abc`,`has_conflicts`:true,`created_at`:`2026-03-16T10:00:00Z`}]");
        answer(u"deployments"_s,
               "[{`id`:1,`status`:`failed`,`environment`:{`name`:`live`},`created_at`:`2026-03-16T10:00:00Z`}]");

        const ProjectSync sync(box.environment(), box.token, {});
        const ProjectId id =
            must(sync.add(must(recognise(QUrl(lab.address()), u"gitlab"_s, {}, box.network)).project)).id;
        QVERIFY(sync.sync(id, {}).problems.empty());
        const SnapshotPtr snapshot = snapshotOf(box.directory(), id, {}, box.now);
        QStringList jobs;
        for (const Execution *each : snapshot->runs.at(0)->latestJobs())
            jobs.append(each->job.name + u'=' + outcomeKey(each->job.status.outcome));
        QCOMPARE(
            jobs,
            (QStringList{u"gpu / a="_s + outcomeKey(Outcome::Allowed), u"gpu / b="_s + outcomeKey(Outcome::Waiting),
                         u"gpu / c="_s + outcomeKey(Outcome::TimedOut), u"lint="_s + outcomeKey(Outcome::Passed)}));
        QCOMPARE(snapshot->pulls.at(0).pull.inspection.conflicts, true);
        QCOMPARE(snapshot->environments.at(0).history.at(0).deployment.outcome(), Outcome::Failed);
    }

    void gitLabSectionsFold()
    {
        const Log log(gitlab::withGroups("\x1b[0Ksection_start:1:a[collapsed=true]\r\x1b[0KPrepare\none\n"
                                         "\x1b[0Ksection_end:2:a\r\x1b[0Kafter\n"));
        QCOMPARE(log.text(log.groups().at(0).first), u"Prepare"_s);
        QCOMPARE(log.text(log.groups().at(0).end), u"after"_s);
    }
};

RUNBOARD_TEST(ServicesTest)

} // namespace runboard::test

#include "services_test.moc"
