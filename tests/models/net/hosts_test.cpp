#include "models/net/apiclient.h"
#include "models/providers/recognition.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

#include "tests/support/needs.h"
#include <QProcess>

namespace runboard::test {

/// Services whose site, API and downloads are different hosts, and what lies between them and the user.
class HostsTest : public QObject
{
    Q_OBJECT

    /// Unlike 127.0.0.1, such a name for loopback goes through a proxy.
    static QUrl named(const QString &name) { return QUrl(u"http://%1.localhost:9/"_s.arg(name)); }

    static Done fetch(Network &network, const QUrl &url, const QUrl &site, Seconds longestSilence = 90s)
    {
        return ApiClient({network},
                         {.origin = url,
                          .isThrottled = [](const HttpReply &) { return false; },
                          .explanation = [](const HttpReply &) { return QString(); },
                          .site = site,
                          .longestSilence = longestSilence})
            .fetch({{url}}, {}, [](const HttpReply &) { return Done(); });
    }

private slots:
    void theSitesProxyReachesItsApiAndItsRedirects()
    {
        QStringList hosts;
        const HttpServer proxy([&](const HttpServer::Request &request) {
            hosts.append(request.url.host());
            return hosts.size() == 1 ? HttpReply{302, {{"Location", named(u"logs"_s).toEncoded()}}} : HttpReply{200};
        });
        Network network(quickPacing);
        must(keepPolicy(network.hosts(), named(u"site"_s), {.proxy = proxy.url().toString()}));
        QVERIFY(fetch(network, named(u"api"_s), named(u"site"_s)));
        QCOMPARE(hosts.join(u' '), u"api.localhost logs.localhost");
    }

    void aProxysRefusalIsNamed()
    {
        const HttpServer proxy([](const HttpServer::Request &) { return HttpReply{407}; });
        Network network(quickPacing);
        const QUrl secure(u"https://api.localhost:9/"_s);
        must(keepPolicy(network.hosts(), secure, {.proxy = proxy.url().toString()}));
        VERIFY_CONTAINS(fetch(network, secure, {}).error().message, u"The proxy refused");
    }

    void theSitesCaFileReachesItsApiAndItsRedirects()
    {
        NEEDS_PROGRAM("openssl");
        const QTemporaryDir folder;
        const QString certificate = folder.filePath(u"ca.pem"_s);
        const QStringList files{u"-key"_s, folder.filePath(u"key.pem"_s)};
        QCOMPARE(QProcess::execute(u"openssl"_s, u"genpkey -algorithm ed25519 -out"_s.split(u' ') << files.last()), 0);
        QCOMPARE(QProcess::execute(
                     u"openssl"_s,
                     (u"req -x509 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -out"_s.split(u' ') << certificate)
                         + files),
                 0);
        QProcess server;
        server.start(u"openssl"_s, (u"s_server -www -accept 127.0.0.1:0 -cert"_s.split(u' ') << certificate) + files);
        const auto stop = qScopeGuard([&] { server.close(); });
        QString said;
        QTRY_VERIFY(said.append(QString::fromUtf8(server.readAll())).contains(u"ACCEPT 127"));
        const QUrl secure(u"https://"_s + said.section(u"ACCEPT "_s, 1).trimmed());
        const HttpServer api(
            [&](const HttpServer::Request &) { return HttpReply{302, {{"Location", secure.toEncoded()}}}; });

        Network network(quickPacing);
        const QUrl site = named(u"site"_s);
        VERIFY_CONTAINS(fetch(network, secure, site).error().message, u"CA file");
        must(keepPolicy(network.hosts(), site, {certificate}));
        QVERIFY(fetch(network, secure, site));
        QVERIFY(fetch(network, api.url(), site));
    }

    void aSilentServerIsAskedTwice()
    {
        std::atomic<int> asked = 0;
        const HttpServer server([&](const HttpServer::Request &) {
            ++asked;
            return HttpReply{HttpServer::neverAnswer};
        });
        Network network(quickPacing);
        QCOMPARE(fetch(network, server.url(), {}, 1s).error().kind, Error::Kind::Timeout);
        QCOMPARE(asked, 2);
    }

    void aLogHostThatCannotBeReachedStopsOnlyLogs()
    {
        std::vector<Run> runs = history(200, 1);
        runs.push_back(run(201, {job(u"a"_s, failed)}, noon + 1h));
        Sandbox box(runs);
        const QUrl closed = HttpServer([](const HttpServer::Request &) { return HttpReply(); }).url();
        box.github->faults = {{u"/logs"_s, {302, {{"Location", closed.toEncoded()}}}}};
        const SyncReport report = box.sync({.mode = SyncRequest::Mode::Background});
        QVERIFY(report.problems.empty());
        VERIFY_CONTAINS(report.notes.join(u' '), u"are on %1, which cannot be reached"_s.arg(closed.authority()));
        QVERIFY(std::ranges::all_of(box.snapshot()->runs, &ExplainedRun::hasAllJobs));

        box.github.resetCounts();
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/logs"_s), 0);
    }

    void gitHubsRefusalsSayWhatToDo_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("singleSignOn");
        QTest::addColumn<QString>("advice");
        const QByteArray header = "required; url=http://localhost/orgs/acme/sso?request=1";
        QTest::newRow("single sign-on") << 403 << header << u"at http://localhost/orgs/acme/sso?request=1"_s;
        QTest::newRow("single sign-on, hidden") << 404 << header << u"single sign-on"_s;
        QTest::newRow("a retired version") << 410 << QByteArray("-") << u"Update Runboard"_s;
    }

    void gitHubsRefusalsSayWhatToDo()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, singleSignOn);
        QFETCH(QString, advice);
        Sandbox box;
        box.project();
        box.github->faults = {
            {u"."_s, {status, {{"X-GitHub-SSO", singleSignOn}}, R"({"message": "This API version is gone"})"}}};
        VERIFY_CONTAINS(box.sync().problems.at(0).message, advice);
    }
};

RUNBOARD_TEST(HostsTest)

} // namespace runboard::test

#include "hosts_test.moc"
