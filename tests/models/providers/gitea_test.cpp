#include "models/providers/gitea/giteaparsers.h"
#include "models/providers/recognition.h"
#include "tests/support/servicebench.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Re-runs, what each version offers, and Forgejo.
class GiteaTest : public QObject, ServiceBench
{
    Q_OBJECT

    /// "1:a=failed 2:a=passed", after `next` has become the server's only run.
    QString executionsAfter(const Run &next)
    {
        (*m_server)->runs = {next};
        const ExplainedRunPtr stored = synced()->runs.at(0);
        QStringList all;
        for (const Execution &each : stored->executions)
            all.append(u"%1:%2=%3"_s.arg(QString::number(each.job.attempt), each.job.name, outcomeKey(each.outcome)));
        all.sort();
        return all.join(u' ');
    }

    static Run queuedAgain(const Run &earlier, const QString &name)
    {
        Run next = withStatus(rerun(earlier, {job(name, u"queued"_s)}), u"queued"_s);
        next.started.reset();
        next.jobs.back().started.reset();
        return next;
    }

    static void addVersions()
    {
        QTest::addColumn<QString>("version");
        QTest::newRow("replaces results") << u"1.25.5"_s;
        QTest::newRow("has attempts") << u"1.27.1"_s;
    }

private slots:
    void init() { reset(); }

    void everyExecutionIsKept_data() { addVersions(); }

    void everyExecutionIsKept()
    {
        QFETCH(QString, version);
        serve(u"gitea"_s, {});
        m_server->setVersion(version);
        const Run first = run(1, {job(u"a"_s, failed), job(u"b"_s, failed)});
        QCOMPARE(executionsAfter(first), u"1:a=failed 1:b=failed");
        QCOMPARE(executionsAfter(queuedAgain(first, u"a"_s)), u"1:a=failed 1:b=failed 2:a=queued");
        QCOMPARE(executionsAfter(rerun(first, {job(u"a"_s, u"in_progress"_s)})), u"1:a=failed 1:b=failed 2:a=running");
        const Run second = rerun(first, {job(u"a"_s)});
        QCOMPARE(executionsAfter(second), u"1:a=failed 1:b=failed 2:a=passed");
        QCOMPARE(jobsOf(synced()->runs.at(0)), u"a=passed b=failed");

        const Run third = rerun(second, {job(u"b"_s)});
        QCOMPARE(executionsAfter(third), u"1:a=failed 1:b=failed 2:a=passed 3:b=passed");
        const ExplainedRunPtr stored = synced()->runs.at(0);
        QCOMPARE(stored->run.attempt, 3);
        QCOMPARE(jobsOf(stored), u"a=passed b=passed");
        QVERIFY(std::ranges::all_of(stored->executions, [](const Execution &each) { return each.queueTime <= 10s; }));
    }

    void anExecutionWhoseEndWasMissedIsNoPass()
    {
        serve(u"gitea"_s, {});
        const Run first = run(1, {job(u"a"_s, u"in_progress"_s)});
        QCOMPARE(executionsAfter(first), u"1:a=running");
        QCOMPARE(executionsAfter(withStatus(rerun(first, {job(u"a"_s)}), passed)), u"1:a=unknown 2:a=passed");
    }

    void attemptsThatWereNeverSeenAreFetched()
    {
        serve(u"gitea"_s, {});
        m_server->setVersion(u"28.1.0"_s);
        const Run first = run(1, {job(u"a"_s, failed)});
        QCOMPARE(executionsAfter(rerun(rerun(first, {job(u"a"_s, failed)}), {job(u"a"_s)})),
                 u"1:a=failed 2:a=failed 3:a=passed");
    }

    void anEarlierAttemptNeverGetsALaterLog()
    {
        const Run first = run(1, {job(u"a"_s, failed)});
        const auto id = qint64(first.jobs.at(0).id);
        serve(u"gitea"_s, {first});
        (*m_server)->downloads[id] = "a.c:1:2: error: first\n";
        Run stored = synced()->runs.at(0)->run;
        stored.jobs = first.jobs;

        (*m_server)->runs = {rerun(first, {job(u"a"_s, failed)})};
        (*m_server)->downloads[id] = "a.c:1:2: error: second\n";
        // Before a sync has seen the re-run, and after.
        QCOMPARE(connected()->log(stored, stored.jobs.at(0), {}).error().kind, Error::Kind::NotFound);
        const ExplainedRunPtr both = synced()->runs.at(0);
        stored.jobs = {both->executions.at(0).job, both->executions.at(1).job};
        QCOMPARE(connected()->log(stored, stored.jobs.at(0), {}).error().kind, Error::Kind::NotFound);
        VERIFY_CONTAINS(headlineOf(both->executions.at(0).error()->annotation), u"first");
        VERIFY_CONTAINS(headlineOf(both->executions.at(1).error()->annotation), u"second");
    }

    void aRerunOfAnOldCommitIsNotTheLatestRun()
    {
        const Run old = run(1, {job(u"a"_s, failed)}, noon - 10min);
        serve(u"gitea"_s, {rerun(old, {job(u"a"_s)}), run(2, {job(u"a"_s, failed)})});
        QCOMPARE(synced()->runs.at(0)->run.number, 2);
    }

    void aRunIsDatedByItsCreationWhereThatIsTold()
    {
        const QByteArray body = R"({"id":1,"created_at":"2026-03-16T12:00:00Z","started_at":"2026-03-16T13:00:00Z"})";
        QCOMPARE(gitea::parseRun(must(Json::parse(body)))->created, noon);
    }

    void offersTheActionsOfItsVersion_data()
    {
        QTest::addColumn<QString>("sent");
        const QString reruns = u"rerun rerun-failed-jobs jobs/5000000001000/rerun"_s;
        QTest::newRow("1.25.5") << QString();
        QTest::newRow("1.26.0+dev-12-gabcdef") << reruns;
        QTest::newRow("1.27.2") << reruns;
        QTest::newRow("28.4.0") << QString(reruns + u" cancel"_s);
    }

    void offersTheActionsOfItsVersion()
    {
        serve(u"gitea"_s, {run(1, {job(u"a"_s, failed)})});
        m_server->setVersion(QString::fromLatin1(QTest::currentDataTag()));
        const SnapshotPtr snapshot = synced();
        const ExplainedRun &only = *snapshot->runs.at(0);
        for (const Action action : snapshot->project().abilities.actions)
            QVERIFY(act(action, only.run.id,
                        action == Action::RerunJob ? std::optional(only.executions.at(0).listedAs) : std::nullopt));
        QTEST(requests(u"POST"_s)
                  .join(u' ')
                  .remove(u"POST /ci/api/v1/repos/acme/app/actions/runs/5000000001/"_s)
                  .remove(u'?'),
              "sent");
    }

    void forgejoIsRefusedByName()
    {
        serve(u"gitea"_s, {run(1, {job(u"a"_s)})});
        m_server->setVersion(u"14.0.2+gitea-1.22.0"_s);
        VERIFY_CONTAINS(add().error().message, u"Forgejo");
        const Address unnamed = must(recognise(QUrl(m_server->address()), {}, {}, m_box->network));
        VERIFY_CONTAINS(syncer().add(unnamed.project).error().message, u"Forgejo");

        m_server->setVersion(u"1.25.5"_s);
        QCOMPARE(synced()->runs.size(), 1);
        m_server->setVersion(u"14.0.2+gitea-1.22.0"_s);
        VERIFY_CONTAINS(syncer().sync(*m_project, {}).problems.at(0).message, u"Forgejo");

        answer(u"/version"_s, HttpReply{403});
        answer(u"actions/runs"_s,
               "{`total_count`:1,`workflow_runs`:[{`id`:9,`index_in_repo`:9,`prettyref`:`main`,`status`:`failure`}]}");
        VERIFY_CONTAINS(syncer().sync(*m_project, {}).problems.at(0).message, u"Forgejo");
        QCOMPARE(snapshotOf(m_box->directory(), *m_project, {}, m_box->now)->runs.size(), 1);
    }
};

RUNBOARD_TEST(GiteaTest)

} // namespace runboard::test

#include "gitea_test.moc"
