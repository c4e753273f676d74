#include "models/formats/json.h"
#include "models/net/apiclient.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace runboard::test {

class ApiClientTest : public QObject
{
    Q_OBJECT

    /// A server that gives these replies in turn, the last one again and again, and a client for it.
    struct Exchange
    {
        explicit Exchange(std::initializer_list<HttpReply> script)
            : replies(script)
        {
        }

        Result<Json> get(const Call &call = {}, ApiRequest request = {})
        {
            request.http.url = server.url(u"/thing"_s);
            return client.fetch(request, call, [](const HttpReply &reply) { return Json::parse(reply.body); });
        }

        std::vector<HttpReply> replies;
        std::vector<HttpServer::Request> seen;
        std::atomic<size_t> count = 0;
        HttpServer server{[this](const HttpServer::Request &request) {
            seen.push_back(request);
            return replies[std::min(count++, replies.size() - 1)];
        }};
        QTemporaryDir cache;
        Network network{quickPacing};
        ApiClient client{{network, {"secret", u"the test"_s}, cache.path()},
                         {server.url(),
                          {},
                          [](const HttpReply &reply) { return reply.body == "slow down"; },
                          [](const HttpReply &reply) { return QString::fromUtf8(reply.body); }}};
    };

    static HttpReply ok() { return {200, {{"ETag", "W/\"1\""}}, "{\"n\": 1}"}; }

    static HttpReply withQuota(int remaining, Seconds resetIn)
    {
        HttpReply reply = ok();
        reply.headers.insert({{"x-ratelimit-limit", "100"},
                              {"x-ratelimit-remaining", QByteArray::number(remaining)},
                              {"x-ratelimit-reset", QByteArray::number(epochSeconds(systemTime() + resetIn))}});
        return reply;
    }

private slots:
    void retriesPassingFaults()
    {
        Exchange exchange{
            {502}, {HttpServer::dropConnection}, {200, {}, "<html>Sign in</html>"}, {403, {}, "slow down"}, {429},
            ok()};
        QCOMPARE(must(exchange.get())["n"].integer(), 1);
    }

    void givesUpOnALastingFault()
    {
        Exchange exchange{{503}};
        QCOMPARE(exchange.get().error().kind, Error::Kind::Server);
        QCOMPARE(exchange.count, 6);
    }

    void neitherRetriesARefusalNorRepeatsTheToken()
    {
        Exchange exchange{{401, {}, "secret is no good"}};
        const Error error = exchange.get().error();
        QCOMPARE(error.kind, Error::Kind::Unauthorized);
        QCOMPARE(exchange.count, 1);
        VERIFY_CONTAINS(error.message, u"the token from the test");
        QVERIFY(!error.message.contains(u"secret"));
    }

    void keepsTheTokenFromAnotherOrigin()
    {
        Exchange storage{ok()};
        Exchange api{{302, {{"Location", storage.server.url(u"/blob"_s).toEncoded()}}}};
        QVERIFY(api.get());
        QCOMPARE(api.seen.at(0).headers["authorization"], "Bearer secret");
        QVERIFY(!storage.seen.at(0).headers.contains("authorization"));
    }

    void answersNotModifiedFromTheCacheButNeverCachesARejectedBody()
    {
        Exchange exchange{{200, {{"ETag", "W/\"cut\""}}, "{\"n\""}, ok(), {304}};
        QVERIFY(exchange.get({}, {.polled = true}));
        QCOMPARE(must(exchange.get({}, {.polled = true}))["n"].integer(), 1);
        QVERIFY(!exchange.seen.at(1).headers.contains("if-none-match"));
        QCOMPARE(exchange.seen.at(2).headers["if-none-match"], "W/\"1\"");
    }

    void reportsALongPauseAndSendsNothingDuringIt()
    {
        Exchange exchange{{429, {{"Retry-After", "600"}}}, ok()};
        const Error error = exchange.get().error();
        QCOMPARE(error.kind, Error::Kind::RateLimited);
        QVERIFY(error.retryAt > systemTime() + 9min);
        QCOMPARE(exchange.get().error().kind, Error::Kind::RateLimited);
        QCOMPARE(exchange.count, 1);
    }

    void stopsAtAUsedUpQuotaWithoutBeingRefused()
    {
        Exchange exchange{withQuota(0, 1h)};
        QVERIFY(exchange.get());
        QCOMPARE(exchange.get().error().kind, Error::Kind::RateLimited);
        QCOMPARE(exchange.count, 1);
    }

    void waitsOutAQuotaThatResetsSoon()
    {
        Exchange exchange{withQuota(0, 1s), ok()};
        QVERIFY(exchange.get());
        QVERIFY(exchange.get());
    }

    void backfillLeavesHalfOfTheQuota()
    {
        Exchange exchange{withQuota(50, 1h)};
        QVERIFY(exchange.get());
        QCOMPARE(exchange.get({.urgency = Urgency::Backfill}).error().kind, Error::Kind::Deferred);
        QVERIFY(exchange.get());
    }

    void sendsAtMostEightAtOnce()
    {
        Exchange exchange{ok()};
        exchange.server.setLatency(30ms);
        const std::vector<int> four(4);
        const std::vector<int> ten(10);
        inParallel(four, [&](int) { return inParallel(ten, [&](int) { return exchange.get(); }); });
        QCOMPARE(exchange.count, 40);
        QVERIFY(exchange.server.mostAtOnce() > 1 && exchange.server.mostAtOnce() <= 8);
    }

    void aStopEndsAStalledRequest()
    {
        Exchange exchange{{HttpServer::neverAnswer}};
        Result<Json> result;
        std::jthread caller([&](const std::stop_token &stop) { result = exchange.get({stop}); });
        QTRY_COMPARE(exchange.count, 1);
        caller.request_stop();
        caller.join();
        QCOMPARE(result.error().kind, Error::Kind::Cancelled);
    }

    void refusesAReplyPastTheLimit()
    {
        Exchange exchange{{200, {}, QByteArray(3 << 20, ' ')}};
        VERIFY_CONTAINS(exchange.get({}, {.http = {.maxReplyBytes = 2 << 20}}).error().message, u"limit of 2 MB");
    }

    void escapesQueryValues()
    {
        QCOMPARE(withQuery(QUrl(u"https://h/p"_s), {{u"branch"_s, u"c++ a&b=#ü"_s}}).toEncoded(),
                 "https://h/p?branch=c%2B%2B%20a%26b%3D%23%C3%BC");
    }
};

RUNBOARD_TEST(ApiClientTest)

} // namespace runboard::test

#include "apiclient_test.moc"
