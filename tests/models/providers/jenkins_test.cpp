#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/jenkins/jenkinsbranches.h"
#include "tests/support/servicebench.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Main branches, the queue, and the stage plugins.
class JenkinsTest : public QObject, ServiceBench
{
    Q_OBJECT

    /// Oldest first, a minute apart: "master" passed, "master!" failed, and "!" failed before its checkout.
    static QByteArrayList buildsFrom(const QByteArray &words, Time start)
    {
        QByteArrayList builds;
        for (QByteArray word : words.split(' ')) {
            const QByteArray result = word.endsWith('!') ? "FAILURE" : "SUCCESS";
            word.replace("!", "");
            const QByteArray checkout =
                "{`lastBuiltRevision`:{`SHA1`:`abc`,`branch`:[{`name`:`origin/" + word + "`}]}}";
            builds.prepend("{`_class`:`x.FreeStyleBuild`,`number`:" + QByteArray::number(builds.size() + 1)
                           + ",`result`:`" + result
                           + "`,`timestamp`:" + QByteArray::number((epochSeconds(start) + builds.size() * 60) * 1000)
                           + ",`actions`:[" + (word.isEmpty() ? QByteArray() : checkout) + "]}");
        }
        return builds;
    }

    /// Makes acme/app a folder of these jobs.
    void folderHas(const QMap<QString, QByteArray> &jobs, const QMap<QString, Time> &starts = {})
    {
        QByteArrayList items;
        for (const auto &[name, words] : jobs.asKeyValueRange()) {
            const QByteArrayList builds = buildsFrom(words, starts.value(name, noon));
            answer(u"job/%1/api/json"_s.arg(name), "{`allBuilds`:[" + builds.join(',') + "]}");
            answer(u"job/%1/(\\d+|lastBuild)/api/json"_s.arg(name), builds.first());
            items.append("{`fullName`:`acme/app/" + name.toUtf8() + "`,`color`:`blue`,`lastBuild`:" + builds.first()
                         + '}');
        }
        answer(u"job/app/api/json"_s, "{`fullName`:`acme/app`,`jobs`:[" + items.join(',') + "]}");
    }

    /// "api=master web=main".
    static QString mainBranchesOf(const SnapshotPtr &snapshot, const QStringList &names)
    {
        const Project &project = snapshot->project();
        QStringList pairs;
        for (const QString &name : names)
            pairs.append(name + u'=' + project.ownDefaultBranches.value(u"acme/app/"_s + name, project.defaultBranch));
        return pairs.join(u' ');
    }

    static ExplainedRunPtr buildNamed(const SnapshotPtr &snapshot, const QString &name)
    {
        const auto found = std::ranges::find(snapshot->runs, u"acme/app/"_s + name,
                                             [](const ExplainedRunPtr &each) { return each->run.id.value; });
        return found == snapshot->runs.end() ? std::make_shared<const ExplainedRun>() : *found;
    }

    void jobHas(const QByteArray &fields)
    {
        answer(u"job/app/api/json.tree=_class"_s,
               "{`_class`:`x.WorkflowJob`,`fullName`:`acme/app`,`color`:`red`,`lastBuild`:{`timestamp`:NOON}," + fields
                   + '}');
    }

private slots:
    void init() { reset(); }

    void aPlainJobsMainBranch_data()
    {
        QTest::addColumn<QString>("main");
        const auto row = [](const char *builds, const char *main) { QTest::newRow(builds) << QString::fromUtf8(main); };
        row("master master!", "master");
        row("master! main", "main");
        row("master trunk!", "trunk");
        row("stable !", "stable");
        row("v1 v2 v3!", "v3");
        row("main main topic!", "main");
        row("main stable stable stable!", "stable");
        row("main! topic topic topic", "main");
        row("main! develop", "main");
        row("master develop master develop", "master");
        row("stable topic stable other", "stable");
    }

    void aPlainJobsMainBranch()
    {
        serve(u"jenkins"_s, {});
        folderHas({{u"only"_s, QTest::currentDataTag()}});
        QTEST(must(add()).defaultBranch, "main");
    }

    void aMultibranchProjectsMainBranch()
    {
        const auto mainOf = [](const std::vector<jenkins::Line> &lines) {
            return jenkins::mainBranchAmong(lines, u"master"_s);
        };
        QCOMPARE(mainOf({{.branch = u"main"_s}, {.branch = u"next"_s, .isPrimary = true}}), u"next");
        QCOMPARE(mainOf({{.branch = u"master"_s, .isPrimary = true, .isActive = false}, {.branch = u"trunk"_s}}),
                 u"trunk");
        QCOMPARE(mainOf({{.branch = u"PR-3"_s}, {.branch = u"stable"_s}}), u"stable");
    }

    void eachJobOfAFolderKeepsItsOwnMainBranch()
    {
        const QStringList names{u"api"_s, u"cron"_s, u"web"_s};
        serve(u"jenkins"_s, {});
        folderHas({{u"api"_s, "master !"}, {u"cron"_s, "!"}, {u"web"_s, "main"}});
        const SnapshotPtr first = synced();
        QCOMPARE(mainBranchesOf(first, names), u"api=master cron=main web=main");
        QCOMPARE(buildNamed(first, u"api/2"_s)->run.branch, u"master");
        QCOMPARE(buildNamed(first, u"cron/1"_s)->run.branch, u"main");
        QCOMPARE(mainBranchesOf(synced(), names), u"api=master cron=main web=main");

        // The folder's default changes, and the stored builds of the job without a checkout stay watched.
        folderHas({{u"api"_s, "master ! master"}, {u"cron"_s, "!"}, {u"web"_s, "main trunk"}});
        QCOMPARE(mainBranchesOf(synced(), names), u"api=master cron=main web=trunk");
        folderHas({{u"api"_s, "master ! master main!"}, {u"cron"_s, "!"}, {u"web"_s, "main trunk"}});
        QCOMPARE(mainBranchesOf(synced(), names), u"api=main cron=main web=trunk");
    }

    void aJobThatHasBeenRedForLongerThanTheHistoryIsSeen()
    {
        serve(u"jenkins"_s, {});
        folderHas({{u"busy"_s, QByteArray("main ").repeated(100) + "main"}, {u"old"_s, "main!"}},
                  {{u"busy"_s, noon - 2h}, {u"old"_s, noon - Days(200)}});
        must(add());
        const std::vector<Run> found = must(connected()->liveRuns({}));
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.front().id.value, u"acme/app/old/1");
    }

    void answersFromSeveralThreadsWithoutBeingDescribed()
    {
        serve(u"jenkins"_s, {run(1, {job(u"a"_s)})});
        must(add());
        (*m_server)->requests.clear();
        const auto provider = connected();
        const auto counts = inParallel(std::vector{0, 1, 2, 3}, [&](int call) -> size_t {
            if (call == 0)
                return must(provider->workflows({})).size();
            if (call == 1)
                return must(provider->latestRuns({})).runs.size();
            return call == 2 ? provider->runsCreatedIn({{noon - 1h, noon + 1h}}, {}).runs.size()
                             : size_t(must(provider->run({u"acme/app/1"_s}, {})).number);
        });
        QCOMPARE(counts, std::vector<size_t>(4, 1));
        QCOMPARE(requests(u"nextBuildNumber"_s).size(), 1);
    }

    void aQueuedBuildIsCancelledOrBecomesTheBuild()
    {
        const Run red = run(1, {job(u"a"_s, failed)});
        serve(u"jenkins"_s, {red});
        const QByteArray queued = "`nextBuildNumber`:2,`queueItem`:{`id`:77,`inQueueSince`:"
            + QByteArray::number(epochSeconds(noon + 5min) * 1000) + '}';
        jobHas(queued);
        const ExplainedRunPtr waiting = buildNamed(synced(), u"2"_s);
        QCOMPARE(waiting->outcome, Outcome::Queued);
        QVERIFY(!waiting->run.started && waiting->executions.empty());
        answer(u"/2/stop"_s, HttpReply{404});
        QVERIFY(act(Action::Cancel, waiting->run.id));
        QCOMPARE(requests(u"POST /ci/queue/cancelItem?id=77"_s).size(), 1);

        jobHas("`nextBuildNumber`:2");
        const SnapshotPtr left = synced();
        QCOMPARE(buildNamed(left, u"2"_s)->outcome, Outcome::Cancelled);
        QCOMPARE(left->findings.at(0).kind(), Finding::Kind::Broken);

        // It starts between the reading of the queue and that of the builds.
        jobHas(queued);
        (*m_server)->runs = {red, run(2, {job(u"a"_s)}, noon + 10min)};
        const SnapshotPtr built = synced();
        QCOMPARE(built->runs.size(), 2);
        QCOMPARE(jobsOf(buildNamed(built, u"2"_s)), u"a=passed");
    }

    void queueTimesComeFromEitherPlugin()
    {
        serve(u"jenkins"_s, {run(1, {}), run(2, {})});
        answer(
            u"allBuilds"_s,
            "{`allBuilds`:[{`_class`:`x.WorkflowRun`,`number`:2,`result`:`SUCCESS`,`timestamp`:NOON},"
            "{`_class`:`x.FreeStyleBuild`,`number`:1,`result`:`SUCCESS`,`timestamp`:NOON,`actions`:[{},{`queuingDurationMillis`:42000}]}]}");
        answer(
            u"2/wfapi"_s,
            "{`queueDurationMillis`:7000,`stages`:[{`id`:`4`,`name`:`a`,`status`:`SUCCESS`,`startTimeMillis`:NOON}]}");
        const SnapshotPtr snapshot = synced();
        QCOMPARE(buildNamed(snapshot, u"1"_s)->executions.at(0).queueTime, 42s);
        QCOMPARE(buildNamed(snapshot, u"1"_s)->executions.at(0).job.id, JobId());
        QCOMPARE(buildNamed(snapshot, u"2"_s)->executions.at(0).queueTime, 7s);
    }

    void anOlderGraphViewIsFoundAndRemembered()
    {
        serve(u"jenkins"_s, {run(1, {})});
        answer(u"pipeline-overview/tree"_s, "{`data`:{`stages`:[{`id`:`4`,`name`:`Test`,`state`:`success`}]}}");
        answer(u"pipeline-overview/log"_s, "of the stage");
        const ExplainedRunPtr build = synced()->runs.at(0);
        QCOMPARE(jobsOf(build), u"Test=passed");

        (*m_server)->requests.clear();
        const Job stage = must(connected()->jobs(build->run, {})).at(0);
        QCOMPARE(must(connected()->log(build->run, stage, {})), "of the stage");
        QCOMPARE(requests(u"/stages/"_s), QStringList());

        answer(u"pipeline-overview/log"_s, "No logs found\n");
        answer(u"consoleText"_s, "of the build");
        QCOMPARE(must(connected()->log(build->run, stage, {})), "of the build");
    }
};

RUNBOARD_TEST(JenkinsTest)

} // namespace runboard::test

#include "jenkins_test.moc"
