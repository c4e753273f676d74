#include "models/providers/recognition.h"
#include "tests/support/servicebench.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Addresses, queue times, artifacts and invalid configurations.
class CircleCiTest : public QObject, ServiceBench
{
    Q_OBJECT

private slots:
    void init() { reset(); }

    void theAddressOfAWorkflowOrAPipelineAddsItsProject_data()
    {
        QTest::addColumn<bool>("opensRun");
        QTest::newRow("/workflow/ID") << true;
        QTest::newRow("/workflow/ID/job/ID") << true;
        QTest::newRow("/pipelines/workflows/ID") << true;
        QTest::newRow("/pipeline/ID") << false;
    }

    void theAddressOfAWorkflowOrAPipelineAddsItsProject()
    {
        const QString id = u"0a1b2c3d-0000-4000-8000-123456789abc"_s;
        serve(u"circleci"_s, {});
        answer(u"v2/(workflow|pipeline)/"_s + id, "{`project_slug`:`github/acme/app`}");
        const QUrl page(origin() + QString::fromLatin1(QTest::currentDataTag()).replace(u"ID"_s, id));
        const Address address = must(recognise(page, {}, {}, m_box->network));
        QTEST(address.link == Link{{id}}, "opensRun");
        QCOMPARE(must(syncer().add(address.project)).name, u"gh/acme/app");
    }

    void queueTimesCostARequestForAHundredJobs()
    {
        serve(u"circleci"_s, {run(1, {job(u"a"_s), job(u"b"_s)})});
        must(add());
        answer(u"v1.1/project/gh/acme/app.limit=100&offset=0"_s, "[{`build_num`:5000000001250}]");
        answer(
            u"v1.1/project/gh/acme/app.limit=100&offset=200"_s,
            "[{`build_num`:5000000001001,`queued_at`:`2026-03-16T12:00:07Z`},"
            "{`build_num`:5000000001000,`usage_queued_at`:`2026-03-16T12:00:01Z`,`queued_at`:`2026-03-16T12:00:07Z`}]");
        const ExplainedRunPtr only = synced()->runs.at(0);
        std::map<QString, std::optional<Seconds>> waits;
        for (const Execution &each : only->executions)
            waits[each.job.name] = each.queueTime;
        QCOMPARE(waits[u"a"_s], 9s);
        QCOMPARE(waits[u"b"_s], 3s);
        QCOMPARE(requests(u"offset="_s).size(), 2);
    }

    void aCompanysServerSendsItsTokenToNoOtherHost()
    {
        const HttpServer files([](const HttpServer::Request &request) {
            return HttpReply{200, {}, "token:" + request.headers.value("circle-token")};
        });
        serve(u"circleci"_s, {});
        must(add());
        QCOMPARE(must(connected()->download({.id = files.url(u"/lcov.info"_s).toString()}, 100, {})), "token:");
    }

    void rerunsEndAfterNinetyDays()
    {
        serve(u"circleci"_s, {run(1, {job(u"a"_s)})});
        const SnapshotPtr snapshot = synced();
        const auto whyNotAfter = [&](Days age) {
            return whyNot(Action::Rerun, *snapshot->runs.at(0), snapshot->project(), true, noon + age);
        };
        QCOMPARE(whyNotAfter(Days(89)), QString());
        VERIFY_CONTAINS(whyNotAfter(Days(91)), u"90");
    }

    void anInvalidConfigurationIsAFailureOfItsBranch()
    {
        // Its setup workflow passed.
        serve(u"circleci"_s, {run(1, {job(u"setup"_s)})});
        answer(u"app/pipeline"_s,
               "{`items`:[{`id`:`5000000001`,`number`:1,`state`:`errored`,`created_at`:`2026-03-16T12:00:00Z`,"
               "`vcs`:{`branch`:`main`},`errors`:[{`message`:`No such orb`}]}]}");
        const SnapshotPtr snapshot = synced();
        const auto red = std::ranges::find(snapshot->runs, Outcome::Failed, &ExplainedRun::outcome);
        QVERIFY(red != snapshot->runs.end());
        QCOMPARE((*red)->run.workflowId, u"Configuration");
        QCOMPARE((*red)->run.testedBranch(), u"main");
    }
};

RUNBOARD_TEST(CircleCiTest)

} // namespace runboard::test

#include "circleci_test.moc"
