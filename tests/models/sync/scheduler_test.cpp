#include "models/monitor/syncenvironment.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/registry.h"
#include "models/sync/projectsync.h"
#include "models/sync/scheduler.h"
#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"
#include "tests/support/simulatedclock.h"
#include "tests/support/testing.h"

namespace runboard::test {

class SchedulerTest : public QObject
{
    Q_OBJECT

    /// Twenty repositories that share one hourly quota. Each has a history too long for its share, and a run of 150
    /// jobs under way, every page of which has changed whenever it is asked for.
    struct BusyHost
    {
        static constexpr int projects = 20;
        static constexpr int quota = 5000;
        static constexpr int pastRuns = 150;
        static constexpr int numbersEach = 1000;

        BusyHost()
        {
            std::vector<Job> shards;
            for (int shard = 1; shard <= 150; ++shard)
                shards.push_back(job(u"t (%1)"_s.arg(shard), u"queued"_s));
            for (Job &shard : shards)
                shard.hadRunner = false;
            for (int index = 0; FakeGitHub & github : repositories) {
                const int first = index * numbersEach;
                for (int past = 1; past <= pastRuns; ++past)
                    github->runs.push_back(run(first + past, {job(u"t"_s)}, noon - 1h * (pastRuns + 1 - past)));
                github->runs.push_back(run(first + pastRuns + 1, shards, noon - 1min));
                github->name = u"acme/p%1"_s.arg(index);
                github->id = ++index;
                github->hourlyLimit = 0;
            }
        }

        HttpReply answer(HttpServer::Request request)
        {
            const QString text = request.url.path() + QString::fromUtf8(request.body);
            const auto named = QRegularExpression(uR"(\bp(\d+)\b|\b50000(\d\d)\d\d\d\b)"_s).match(text);
            const auto index = size_t((named.captured(1) + named.captured(2)).toInt());
            const std::scoped_lock lock(mutex);
            clock->moveTo(clock->now() + 80ms);
            if (const auto jobs = QRegularExpression(uR"((\d\d\d)/jobs)"_s).match(text); jobs.hasMatch()) {
                request.headers.remove("if-none-match");
                if (jobs.captured(1).toInt() > pastRuns)
                    liveLooks.at(index).push_back(clock->time());
                else if (jobs.captured(1).toInt() < pastRuns - 20)
                    backfills.at(index).push_back(clock->time());
            }
            HttpReply reply = repositories.at(index).handle(request);
            if (request.method == "GET") {
                used += int(reply.status != 304);
                reply.headers.insert({{"X-RateLimit-Limit", QByteArray::number(quota)},
                                      {"X-RateLimit-Remaining", QByteArray::number(quota - used)},
                                      {"X-RateLimit-Reset", QByteArray::number(epochSeconds(noon + 1h))}});
            }
            return reply;
        }

        std::shared_ptr<SimulatedClock> clock = std::make_shared<SimulatedClock>(noon);
        std::array<FakeGitHub, projects> repositories;
        std::mutex mutex;
        int used = 0;
        std::array<std::vector<Time>, projects> liveLooks;
        std::array<std::vector<Time>, projects> backfills;
        HttpServer server{[this](const HttpServer::Request &request) { return answer(request); }};
    };

    static Project projectOn(qint64 id, const QString &host)
    {
        return {.id = ProjectId(id), .server = QUrl(u"http://%1.localhost"_s.arg(host))};
    }

    /// "L1 B2" for a look at the latest of project 1, then a backfill of 2.
    static QString turnsOf(Scheduler &scheduler, int backfillsEach)
    {
        QStringList turns;
        std::map<ProjectId, int> taken;
        while (const auto turn = scheduler.next(noon)) {
            turns.append((turn->stage == SyncStage::Latest ? u"L%1"_s : u"B%1"_s).arg(qint64(turn->project)));
            scheduler.finish(turn->project, {.hasMore = taken[turn->project]++ < backfillsEach}, noon);
        }
        return turns.join(u' ');
    }

private slots:
    void everyLatestComesBeforeAnyBackfillAndBackfillsTakeTurns()
    {
        Scheduler scheduler(Scheduler::Mode::Once);
        for (const qint64 id : {1, 2, 3})
            scheduler.add(projectOn(id, u"a"_s));
        QCOMPARE(turnsOf(scheduler, 2), u"L1 L2 L3 B1 B2 B3 B1 B2 B3");
    }

    void thePauseFollowsTheCostOfAPollOnItsOwnHost()
    {
        const auto pauseWith = [](qint64 remaining) {
            Scheduler scheduler(Scheduler::Mode::Polling);
            scheduler.add(projectOn(1, u"a"_s));
            for (int poll = 0; poll < 8; ++poll) {
                scheduler.requestPoll(ProjectId(1));
                scheduler.finish(scheduler.next(noon)->project,
                                 {.quota = Quota{5000, remaining, noon + 1h}, .cost = 10, .hasLiveRuns = true}, noon);
            }
            return *scheduler.nextPoll() - noon;
        };
        QCOMPARE(pauseWith(5000), 20s);
        QVERIFY(pauseWith(1310) > 115s && pauseWith(1310) <= 120s);
        QCOMPARE(pauseWith(1000), 1h + 1s);
    }

    void anHourOfTwentyBusyProjects()
    {
        BusyHost host;
        const QTemporaryDir folder;
        Network network({}, host.clock);
        const SyncEnvironment environment =
            syncEnvironment({folder.path(), vocabularyOf}, network, [&] { return host.clock->time(); });
        const ProjectSync sync(environment, {FakeGitHub::token}, {});
        Scheduler scheduler(Scheduler::Mode::Polling);
        for (int index = 0; index < BusyHost::projects; ++index) {
            const QString address = host.server.url(u"/acme/p%1"_s.arg(index)).toString();
            scheduler.add(must(sync.add(must(parseAddress(address, {})).project)));
        }

        std::map<ProjectId, SyncRound> rounds;
        while (host.clock->time() < noon + 1h - 10s) {
            const std::optional<Scheduler::Turn> turn = scheduler.next(host.clock->time());
            if (!turn) {
                host.clock->moveTo(scheduler.nextPoll().value());
                continue;
            }
            SyncRound &round = rounds[turn->project];
            if (turn->stage == SyncStage::Latest)
                round = {{.mode = SyncRequest::Mode::Background, .thorough = false}};
            round.share = turn->share;
            sync.takeTurn(turn->project, round);
            scheduler.finish(turn->project, round.report, host.clock->time());
        }

        const std::scoped_lock lock(host.mutex);
        Time allSeen;
        Time firstBackfill = Time::max();
        Seconds longestWait{};
        size_t fewestBackfilled = SIZE_MAX;
        for (size_t index = 0; index < BusyHost::projects; ++index) {
            std::vector<Time> looks = host.liveLooks.at(index);
            allSeen = std::max(allSeen, looks.at(0));
            looks.push_back(noon + 1h);
            for (size_t look = 1; look < looks.size(); ++look)
                longestWait = std::max(longestWait, looks[look] - looks[look - 1]);
            const std::vector<Time> &backfills = host.backfills.at(index);
            fewestBackfilled = std::min(fewestBackfilled, backfills.size());
            firstBackfill = std::min(firstBackfill, backfills.empty() ? Time::max() : backfills.front());
        }
        qInfo("%d requests; all seen after %d s; longest wait %d s; at least %zu old runs each", host.used,
              int((allSeen - noon).count()), int(longestWait.count()), fewestBackfilled);
        QVERIFY(host.used > BusyHost::quota * 3 / 5 && host.used <= BusyHost::quota * 4 / 5);
        QVERIFY(allSeen <= firstBackfill);
        QVERIFY(longestWait <= 5min);
        QVERIFY(fewestBackfilled > 0);
    }
};

RUNBOARD_TEST(SchedulerTest)

} // namespace runboard::test

#include "scheduler_test.moc"
