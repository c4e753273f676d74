#pragma once

#include "tests/support/fakegithub.h"

#include <QJsonArray>
#include <QJsonObject>

namespace runboard::test {

/// The project acme/app on a GitLab, CircleCI, Gitea or Jenkins below a path prefix. It tells of runs that are written
/// in GitHub's words, and has the same state as `FakeGitHub`.
class FakeCi
{
public:
    explicit FakeCi(QString provider);

    FakeGitHub::Access operator->() { return {std::unique_lock(m_mutex), m_state}; }
    /// A page that a user would paste.
    QString address() const;
    /// The values of the headers that can carry a token, in the order of the requests.
    QByteArrayList credentials();
    /// Gitea has attempts from 1.27, and GitLab filters by the time of creation from 18.
    void setVersion(const QString &version);

private:
    HttpReply handle(const HttpServer::Request &request);
    HttpReply gitLab(const HttpServer::Request &request, const QString &path);
    HttpReply circleCi(const HttpServer::Request &request, const QString &path);
    HttpReply gitea(const HttpServer::Request &request, const QString &path);
    HttpReply jenkins(const HttpServer::Request &request, const QString &path);
    HttpReply logOf(qint64 job);
    /// Null if there is none.
    const Run *runWith(const QString &idOrNumber) const;
    QJsonArray eachRun(const std::function<QJsonObject(const Run &)> &render) const;
    QString word(const Status &status) const;

    QString m_provider;
    QString m_version = u"1.25.5"_s;
    std::recursive_mutex m_mutex;
    FakeGitHub::State m_state;
    QByteArrayList m_credentials;
    HttpServer m_server;
};

} // namespace runboard::test
