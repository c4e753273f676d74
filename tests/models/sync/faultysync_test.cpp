#include "models/monitor/syncenvironment.h"
#include "models/providers/registry.h"
#include "tests/support/busyproject.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

namespace runboard::test {

/// Whatever the server and the network do, nothing stored is lost, and a later sync ends with the same report as an
/// undisturbed one.
class FaultySyncTest : public QObject
{
    Q_OBJECT

    using State = FakeGitHub::State;

    /// A data directory of its own, for the sandbox's server.
    struct Client
    {
        explicit Client(Sandbox &sandbox)
            : box(sandbox)
            , id(must(ProjectSync(environment(box.network), box.token, {}).add(box.snapshot()->project())).id)
        {
        }

        SyncEnvironment environment(Network &network) const
        {
            return syncEnvironment({folder.path(), vocabularyOf}, network, [now = box.now] { return now; });
        }

        /// As a new process would, which remembers no limits.
        SyncReport sync() const
        {
            Pacing pacing = quickPacing;
            pacing.longestSilence = 1s;
            Network network(pacing);
            return ProjectSync(environment(network), box.token, {}).sync(id, {});
        }

        SnapshotPtr snapshot() const { return snapshotOf(DataDirectory(folder.path(), vocabularyOf), id, {}, box.now); }
        QByteArray report() const
        {
            Index index({folder.path(), vocabularyOf});
            return reportText(u"json"_s, index, must(index.scope(id, {}, box.now)));
        }

        size_t jobCount() const
        {
            size_t jobs = 0;
            for (const SnapshotPtr all = snapshot(); const ExplainedRunPtr &each : all->runs)
                jobs += each->executions.size();
            return jobs;
        }

        Sandbox &box;
        QTemporaryDir folder;
        ProjectId id;
    };

    static void fill(Sandbox &box, int runs)
    {
        const BusyProject project{runs, noon};
        box.github->runs = project.runs(1, runs);
        // Faults strike requests, of which more jobs would make hardly more.
        for (Run &run : std::span(box.github->runs).first(size_t(runs) - 2))
            run.jobs.resize(std::min<size_t>(run.jobs.size(), 20));
        box.github->codeHost.pulls = project.pulls();
        upload(box, runs, u"coverage"_s, lcov("a.c", "hm"));
    }

    static void compareWithUndisturbed(const Client &client)
    {
        client.box.github->disturb = {};
        const Client calm(client.box);
        QVERIFY(calm.sync().problems.empty() && calm.jobCount() > 0);
        QVERIFY(client.sync().problems.empty());
        QCOMPARE(client.report().split('\n'), calm.report().split('\n'));
    }

private slots:
    void aFifthOfRepliesGoWrong_data()
    {
        QTest::addColumn<quint32>("seed");
        for (const quint32 seed : {1U, 2U, 3U})
            QTest::addRow("seed %u", seed) << seed;
    }

    void aFifthOfRepliesGoWrong()
    {
        QFETCH(quint32, seed);
        Sandbox box;
        fill(box, 40);
        const Client client(box);
        int faults = 0;
        box.github->disturb = [random = QRandomGenerator(seed), &faults](State &, HttpReply &reply) mutable {
            const std::array<HttpReply, 5> wrong{
                {{HttpServer::dropConnection},
                 {HttpServer::cutShort, reply.headers, reply.body + "    "},
                 {502, {}, "Bad Gateway"},
                 {HttpServer::neverAnswer},
                 {200, {{"Content-Type", "text/html"}, {"ETag", "portal"}}, "<html>Sign in</html>"}}};
            if (random.bounded(5) == 0)
                reply = wrong.at(size_t(faults++) % wrong.size());
        };
        std::ignore = client.sync();
        const size_t stored = client.jobCount();
        std::ignore = client.sync();
        QVERIFY(client.jobCount() >= stored);
        compareWithUndisturbed(client);
        QVERIFY(faults >= 5);
    }

    void theSyncIsCutOffHalfway_data()
    {
        QTest::addColumn<Error::Kind>("kind");
        QTest::addColumn<int>("after");
        for (const int after : {3, 20, 46, 50}) {
            QTest::addRow("quota used up after %d", after) << Error::Kind::RateLimited << after;
            QTest::addRow("token revoked after %d", after) << Error::Kind::Unauthorized << after;
        }
    }

    void theSyncIsCutOffHalfway()
    {
        QFETCH(Error::Kind, kind);
        QFETCH(int, after);
        Sandbox box;
        fill(box, 45);
        const Client client(box);
        box.github->disturb = [kind, left = after](State &, HttpReply &reply) mutable {
            if (--left < 0)
                reply = kind == Error::Kind::Unauthorized ? HttpReply{401} : HttpReply{403, {{"Retry-After", "3600"}}};
        };
        QCOMPARE(client.sync().problems.at(0).kind, kind);
        const size_t stored = client.jobCount();
        QVERIFY(after < 10 || stored > 0);
        QCOMPARE(client.sync().problems.at(0).kind, kind);
        QCOMPARE(client.jobCount(), stored);
        compareWithUndisturbed(client);
    }

    void newRunsShiftThePages()
    {
        Sandbox box(history(350, 1, 5min));
        const Client client(box);
        box.github->disturb = [](State &state, HttpReply &reply) {
            for (int more = reply.headers.contains("Link") ? 7 : 0; more > 0; --more)
                state.runs.push_back(run(std::ssize(state.runs) + 1, {job(u"a"_s)}, noon + Seconds(state.runs.size())));
        };
        QVERIFY(client.sync().problems.empty());
        QVERIFY(box.github->runs.size() > 360);
        compareWithUndisturbed(client);
    }

    void theServerDeletesOldRunsWhileTheyAreListed()
    {
        const std::vector<Run> all = history(350, 1, 5min);
        Sandbox box({all.begin(), all.begin() + 100});
        const Client client(box);
        QVERIFY(client.sync().problems.empty());
        box.github->runs = all;
        const Client calm(box);
        QVERIFY(calm.sync().problems.empty());

        box.github->disturb = [](State &state, HttpReply &reply) {
            if (reply.headers.contains("Link") && state.runs.front().number <= 75)
                state.runs.erase(state.runs.begin(), state.runs.begin() + 25);
        };
        QVERIFY(client.sync().problems.empty());
        QVERIFY(box.github->runs.size() < all.size());
        QCOMPARE(client.report().split('\n'), calm.report().split('\n'));
    }

    void aLinkToAnotherOriginGetsNoToken()
    {
        Sandbox box(history(120, 1));
        std::atomic<int> visits = 0;
        std::atomic<int> tokens = 0;
        const HttpServer other([&](const HttpServer::Request &request) {
            ++visits;
            tokens += int(request.headers.values().join().contains(FakeGitHub::token));
            return HttpReply{404};
        });
        const Client client(box);
        box.github->disturb = [link = other.url(u"/next"_s).toEncoded()](State &, HttpReply &reply) {
            if (reply.status == 200)
                reply.headers["Link"] = '<' + link + ">; rel=\x22next\x22";
        };
        std::ignore = client.sync();
        QVERIFY(visits > 0);
        QCOMPARE(tokens, 0);
    }
};

RUNBOARD_TEST(FaultySyncTest)

} // namespace runboard::test

#include "faultysync_test.moc"
