#pragma once

#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"
#include "tests/support/fakecodehost.h"
#include "tests/support/httpserver.h"

#include <mutex>

namespace runboard::test {

/// One repository on an Enterprise Server: paging, ETags, quotas, GraphQL and faults on demand.
class FakeGitHub
{
public:
    static inline const QByteArray token = "fake-secret-token";
    static inline const QString login = u"maintainer"_s;

    struct Fault
    {
        /// Matches the path and query.
        QString pattern;
        HttpReply reply;
        int times = std::numeric_limits<int>::max();
    };

    struct State
    {
        QString name = u"acme/app"_s;
        int id = wire::repositoryId;
        QString formerName;
        bool archived = false;
        bool isPrivate = false;
        bool forbidsChecks = false;
        std::vector<Run> runs;
        /// Texts by path, the same at every commit.
        QMap<QString, QString> files;
        /// Logs and artifacts, by id. One that is not here has expired.
        std::map<qint64, QByteArray> downloads;
        std::vector<Fault> faults;
        /// May change each reply before it is sent, and the state too.
        std::function<void(State &, HttpReply &)> disturb;
        /// No limit headers when 0.
        int hourlyLimit = 5000;
        /// A page of more jobs than this, or a query for more, is a 502.
        int mostJobsInPage = 100;
        int mostJobsInQuery = 10'000;

        FakeCodeHost codeHost;

        QStringList requests;
        int quotaUsed = 0;

        Run &run(qint64 number) { return *std::ranges::find(runs, number, &Run::number); }
        qsizetype count(const QString &part) const { return requests.filter(part).size(); }
    };

    /// Holds the server still while the test looks or changes.
    struct Access
    {
        std::unique_lock<std::recursive_mutex> lock;
        State &state;

        State *operator->() const { return &state; }
    };

    explicit FakeGitHub(std::vector<Run> runs = {});

    Access operator->() { return {std::unique_lock(m_mutex), m_state}; }
    HttpServer &server() { return m_server; }
    QString address() const { return m_server.url(u"/acme/app"_s).toString(); }
    QString host() const { return m_server.url().authority(); }
    void resetCounts();
    /// For a server in front of several of these.
    HttpReply handle(const HttpServer::Request &request);

private:
    HttpReply replyTo(const HttpServer::Request &request);
    HttpReply route(const HttpServer::Request &request);
    HttpReply inRepository(const HttpServer::Request &request, const QString &path);
    std::optional<HttpReply> evidence(const QString &path);
    HttpReply listArtifacts(const HttpServer::Request &request);
    HttpReply listRuns(const HttpServer::Request &request);
    HttpReply aboutRun(const HttpServer::Request &request, Run &run, const QString &what);
    HttpReply graphQl(const QByteArray &body);

    std::recursive_mutex m_mutex;
    State m_state;
    Time m_reset = systemTime() + 1h;
    HttpServer m_server;
};

} // namespace runboard::test
