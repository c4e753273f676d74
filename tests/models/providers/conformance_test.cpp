#include "models/net/apiclient.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"
#include "models/topics/problems/findingtext.h"
#include "tests/support/fakeci.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"

namespace runboard::test {

/// What every provider must do, through the real client, sync and store.
class ConformanceTest : public QObject
{
    Q_OBJECT

    FakeGitHub::Access server() { return m_provider == u"github" ? m_box->github.operator->() : m_other->operator->(); }
    ProjectSync syncer() { return {m_box->environment(), m_box->token, {}}; }

    Result<Project> add()
    {
        const QUrl page(m_provider == u"github" ? m_box->github.address() : m_other->address());
        return recognise(page, {}, {}, m_box->network).and_then([this](const Address &address) {
            return syncer().add(address.project);
        });
    }

    SyncReport sync()
    {
        if (!m_project)
            m_project = must(add()).id;
        return syncer().sync(*m_project, {});
    }

    QString problems()
    {
        QStringList messages;
        for (const Error &error : sync().problems)
            messages.append(error.message);
        return messages.join(u' ');
    }

    SnapshotPtr snapshot() { return snapshotOf(m_box->directory(), *m_project, {}, m_box->now); }
    static Run pair(qint64 number, const QString &second, Time created = noon)
    {
        return run(number, {job(u"t (a)"_s), job(u"t (b)"_s, second)}, created);
    }

    QString m_provider;
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<FakeCi> m_other;
    std::optional<ProjectId> m_project;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("provider");
        for (const Service *service : realServices())
            QTest::newRow(qPrintable(service->key())) << service->key();
    }

    void init()
    {
        QFETCH_GLOBAL(QString, provider);
        m_provider = provider;
        m_box = std::make_unique<Sandbox>();
        m_other = std::make_unique<FakeCi>(provider);
        m_project.reset();
        server()->runs = {pair(1, passed)};
    }

    void isRecognisedWithoutATokenAndThenGetsItInItsOwnWay()
    {
        QCOMPARE(must(add()).provider, m_provider);
        if (m_provider == u"github")
            return;
        QByteArrayList sent = m_other->credentials();
        const QByteArray &token = FakeGitHub::token;
        // Gitea is asked for its version again, as it may show that only to those who have signed in.
        if (m_provider == u"gitea")
            QCOMPARE(sent.takeAt(sent.size() - 2), QByteArray("Bearer " + token));
        QCOMPARE(sent.takeLast(),
                 m_provider == u"jenkins"        ? QByteArray("Basic " + token.toBase64())
                     : m_provider == u"circleci" ? token
                                                 : QByteArray("Bearer " + token));
        QCOMPARE(sent.join(), QByteArray());
    }

    void followsPagesOfRunsAndOfJobs()
    {
        server()->runs = history(130, 1);
        server()->runs.push_back(run(131, history(1, 120).front().jobs, noon + 1h));
        QCOMPARE(problems(), QString());
        QCOMPARE(snapshot()->runs.size(), 131);
        QCOMPARE(snapshot()->runs.front()->executions.size(), 120);
        QCOMPARE(snapshot()->runs.back()->run.commit, server()->run(1).commit);
    }

    void followsARunToItsEndAndSaysWhatBroke()
    {
        server()->runs.push_back(pair(2, u"in_progress"_s, noon + 1h));
        QVERIFY(sync().hasLiveRuns);
        QCOMPARE(snapshot()->runs.front()->outcome, Outcome::Running);

        const Run ended = pair(2, failed, noon + 1h);
        server()->run(2) = ended;
        server()->downloads[qint64(ended.jobs.back().id)] =
            "a.c:3:1: warning: 'old' is deprecated\na.c:7:2: error: no such thing\n";
        QCOMPARE(problems(), QString());
        const SnapshotPtr shown = snapshot();
        QCOMPARE(shown->runs.front()->outcome, Outcome::Failed);
        QCOMPARE(shown->findings.at(0).kind(), Finding::Kind::Broken);
        QCOMPARE(shown->findings.at(0).firstBad, ended.commit);
        VERIFY_CONTAINS(findingText(shown->findings.at(0)).headline, u"no such thing");
        QCOMPARE(shown->deprecations.size(), shown->project().abilities.annotates ? 0 : 1);
    }

    void aRetryReplacesTheFailure()
    {
        const Run red = pair(2, failed, noon + 10min);
        server()->runs.push_back(red);
        QCOMPARE(problems(), QString());
        if (snapshot()->project().abilities.rerunsAnew)
            server()->runs.push_back(pair(3, passed, noon + 1h));
        else
            server()->run(2) = rerun(red, {job(u"t (b)"_s)});
        // The second sync must not take the attempt back.
        QCOMPARE(problems() + problems(), QString());
        const ExplainedRunPtr latest = snapshot()->runs.front();
        QCOMPARE(latest->outcome, Outcome::Passed);
        QCOMPARE(latest->latestJobs().size(), 2);
        const bool keepsAttempts = m_provider != u"jenkins";
        QCOMPARE(latest->run.attempt, keepsAttempts ? 2 : 1);
        QCOMPARE(std::ranges::count_if(latest->executions, &Execution::passedOnRetry), int(keepsAttempts));
    }

    void anUnknownStatusIsKeptAndIsNoPass()
    {
        server()->runs.push_back(withStatus(pair(2, u"mystery"_s, noon + 1h), u"mystery"_s));
        QCOMPARE(problems(), QString());
        const ExplainedRunPtr latest = snapshot()->runs.front();
        QCOMPARE(latest->outcome, Outcome::Unknown);
        QCOMPARE(latest->executions.back().job.status.raw, u"mystery"_s);
    }

    void missingTimesAreNoDuration()
    {
        server()->run(1).jobs.back().started.reset();
        server()->run(1).jobs.back().completed.reset();
        QCOMPARE(problems(), QString());
        const ExplainedRunPtr only = snapshot()->runs.front();
        QCOMPARE(only->executions.size(), 2);
        QCOMPARE(std::ranges::count(only->executions, std::optional<Seconds>(), &Execution::runnerTime), 1);
    }

    void aFaultIsNamedAndLosesNothing_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("named");
        QTest::newRow("401") << 401 << "rejected the token";
        QTest::newRow("404") << 404 << "acme/app";
        QTest::newRow("429") << 429 << "rate limit";
        QTest::newRow("503") << 503 << "has a fault";
        QTest::newRow("HTML") << 200 << "did not answer as expected";
    }

    void aFaultIsNamedAndLosesNothing()
    {
        QFETCH(int, status);
        QFETCH(QString, named);
        QCOMPARE(problems(), QString());
        const HttpReply reply{status, {{"Retry-After", "0"}}, "<html>Sign in</html>"};
        server()->faults = {{u"."_s, reply}};
        const QString said = problems();
        VERIFY_CONTAINS(said, named);
        QCOMPARE(snapshot()->runs.size(), 1);

        server()->faults = {{u"."_s, reply, status == 401 || status == 404 ? 0 : 2}};
        QCOMPARE(problems(), QString());
    }

    void anUnchangedPollStoresNothingAndAsksAboutNoRun()
    {
        QCOMPARE(problems(), QString());
        const qint64 revision = snapshot()->runs.front()->run.revision;
        server()->requests.clear();
        QCOMPARE(problems(), QString());
        QCOMPARE(snapshot()->runs.front()->run.revision, revision);
        QCOMPARE(server()->requests.filter(QRegularExpression(uR"(/jobs?\?|wfapi)"_s)), QStringList());
    }

    void supersededIsInferredOnlyOnEvidence()
    {
        server()->runs = {pair(1, cancelled), pair(2, cancelled, noon + 1min), pair(3, passed, noon + 1h)};
        QCOMPARE(problems(), QString());
        const SnapshotPtr shown = snapshot();
        const auto causeIn = [&](size_t index) {
            return shown->runs.at(index)->executions.back().cancellation.value();
        };
        QCOMPARE(causeIn(1).cause, Cause::Unknown);
        const bool infers = !shown->project().abilities.namesSupersededRuns;
        QCOMPARE(causeIn(2).cause, infers ? Cause::Superseded : Cause::Unknown);
        QCOMPARE(causeIn(2).inferred, infers);
    }

    void sendsEachActionThatItOffersOnce()
    {
        QCOMPARE(problems(), QString());
        const SnapshotPtr shown = snapshot();
        const auto provider = findService(m_provider)->connect(shown->project(), {m_box->network, m_box->token});
        const ExplainedRun &only = *shown->runs.front();
        const QRegularExpression command(u"/(rerun|retry|cancel|stop|replay)"_s);
        server()->faults = {{command.pattern(), {202, {}, "{}"}}};
        for (const Action action : shown->project().abilities.actions) {
            const auto job =
                action == Action::RerunJob ? std::optional(only.executions.front().listedAs) : std::nullopt;
            QVERIFY(provider->act(action, {only.run.id, job}, {}));
        }
        QStringList sent = server()->requests.filter(command);
        QCOMPARE(sent.removeDuplicates(), 0);
        QCOMPARE(sent.size(), shown->project().abilities.actions.size());
    }

    void showsThePercentageThatAServiceStates()
    {
        server()->runs.push_back(pair(2, passed, noon + 1h));
        QCOMPARE(problems(), QString());
        QStringList percentages;
        const SnapshotPtr shown = snapshot();
        for (const CoveragePoint &point : shown->coverage)
            percentages.append(point.percent().text());
        QCOMPARE(percentages.join(u' '), m_provider == u"gitlab" ? u"88.00% 86.00%"_s : QString());
    }

    void theWindowTellsWhatBroke()
    {
        server()->runs = {pair(1, passed, noon - 2h), pair(2, failed, noon - 1h), pair(3, failed)};
        QCOMPARE(problems(), QString());
        WindowDriver driver(*m_box);
        QVERIFY(driver.settle());
        driver.click(u"Problems"_s, 1, 1);
        VERIFY_CONTAINS(driver.text(), u"t (b)");
        VERIFY_CONTAINS(driver.text(), u"last good at c1fffff");
    }
};

RUNBOARD_TEST(ConformanceTest)

} // namespace runboard::test

#include "conformance_test.moc"
