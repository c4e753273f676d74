#include "models/domain/base/text.h"
#include "models/net/hostgate.h"
#include "models/net/http.h"
#include "tests/support/fixtures.h"
#include "tests/support/simulatedclock.h"
#include "tests/support/testing.h"

#include <thread>

namespace runboard::test {

class HostGateTest : public QObject
{
    Q_OBJECT

    struct Bench
    {
        /// Sends requests one after another until the gate makes one wait, and returns how many went at once.
        int burst(const HostGate::Ticket &ticket, const HostGate::Receipt &receipt)
        {
            const Time start = clock.time();
            for (int sent = 0;; ++sent) {
                must(gate.enter(ticket, {.urgency = Urgency::Sync}));
                gate.leave(ticket, receipt);
                if (clock.time() > start)
                    return sent;
            }
        }

        /// How many can be under way together.
        int lanes(const HostGate::Ticket &ticket)
        {
            std::atomic<int> entered = 0;
            std::jthread caller([&](const std::stop_token &stop) {
                while (gate.enter(ticket, {stop}))
                    ++entered;
            });
            for (int seen = 0; seen == 0 || seen != entered; QThread::msleep(100))
                seen = entered;
            return entered;
        }

        SimulatedClock clock{noon};
        HostGate gate{u"host"_s, 2min, clock};
    };

    static constexpr Quota plenty{5000, 5000, noon + 1h};

private slots:
    void keepsToTheLimitsOnServerTime()
    {
        const int requests = Bench().burst({.countsServerTime = true}, {plenty, {}, 700ms});
        QVERIFY(requests * 700ms > 60s && requests * 700ms <= 90s);
        const int queries = Bench().burst({.isQuery = true, .countsServerTime = true}, {plenty, {}, 3s});
        QVERIFY(queries * 3s > 40s && queries * 3s <= 60s);
    }

    void queriesHaveTwoLanesAndARefusalHalvesTheOthers()
    {
        QCOMPARE(Bench().lanes({.isQuery = true}), 2);
        Bench refused;
        must(refused.gate.enter({}, {}));
        refused.gate.leave({}, {.pause = 1s});
        QCOMPARE(refused.lanes({}), 4);
    }

    void keepsToGitLabsHourlyQuotaAndItsBurst()
    {
        const HttpReply reply{200,
                              {{"ratelimit-limit", "5000"},
                               {"ratelimit-remaining", "4999"},
                               {"ratelimit-reset", QByteArray::number(epochSeconds(noon + 1h))}}};
        const Quota quota = quotaOf(reply, noon).value();
        QVERIFY(quota.isHourly && quota.reserve(Urgency::Sync) == 1000);
        const int sent = Bench().burst({}, {quota});
        QVERIFY(sent > 80 && sent <= 100);
    }

    void aResetInSecondsFromNowIsAQuotaByTheMinute()
    {
        const HttpReply reply{
            200, {{"x-ratelimit-limit", "60"}, {"x-ratelimit-remaining", "59"}, {"x-ratelimit-reset", "30"}}};
        const Quota quota = quotaOf(reply, noon).value();
        QVERIFY(quota.reset == noon + 30s && !quota.isHourly);
    }

    void onlyWhatTheUserWaitsForTakesTheLastFifth()
    {
        Bench bench;
        must(bench.gate.enter({}, {}));
        bench.gate.leave({}, {Quota{5000, 1000, noon + 1h}});
        QCOMPARE(bench.gate.enter({}, {.urgency = Urgency::Sync}).error().kind, Error::Kind::RateLimited);
        QVERIFY(bench.gate.enter({}, {}));
    }
};

RUNBOARD_TEST(HostGateTest)

} // namespace runboard::test

#include "hostgate_test.moc"
