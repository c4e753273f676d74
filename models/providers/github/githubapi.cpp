#include "models/providers/github/githubapi.h"

#include "models/providers/github/githubjson.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

namespace runboard {
namespace {

QUrl restRoot(QUrl server)
{
    if (server.host() == u"github.com" || server.host().endsWith(u".ghe.com"))
        server.setHost(u"api."_s + server.host());
    else
        server.setPath(u"/api/v3"_s);
    return server;
}

QString gitHubExplanation(const HttpReply &reply)
{
    return Json::parse(reply.body).value_or(Json())["message"].text();
}

QString gitHubAdvice(const HttpReply &reply)
{
    static const QRegularExpression singleSignOn(uR"(^required;\s*url=(https?://[^\s;]+))"_s);
    if (const auto match = singleSignOn.match(QString::fromUtf8(reply.headers.value("x-github-sso"))); match.hasMatch())
        return Tr::tr("The organisation uses SAML single sign-on. Authorise the token at %1").arg(match.captured(1));
    if ((reply.status == 400 || reply.status == 410)
        && QString::fromUtf8(reply.body)
               .contains(QRegularExpression(u"API[- ]version"_s, QRegularExpression::CaseInsensitiveOption)))
        return Tr::tr("It no longer serves the version of its API that this Runboard uses. Update Runboard.");
    return {};
}

bool gitHubThrottles(const HttpReply &reply)
{
    if (reply.status == 403) {
        return reply.headers.contains("retry-after") || reply.numberHeader("x-ratelimit-remaining") == 0
            || reply.body.contains("rate limit");
    }
    // GraphQL refuses with 200. Such a reply is short, which spares parsing every large one twice.
    if (reply.status != 200 || reply.body.size() > 4096 || !reply.body.contains("\"errors\""))
        return false;
    return std::ranges::any_of(Json::parse(reply.body).value_or(Json())["errors"].items(), [](const Json &error) {
        return error["type"].text().startsWith(u"RATE_LIMIT")
            || error["message"].text().contains(u"secondary rate limit");
    });
}

} // namespace

GitHubApi::GitHubApi(const Project &project, const Connection &connection)
    : m_rest(restRoot(project.server))
    , m_repository(project.name)
    , m_client(connection,
               {.origin = m_rest,
                // Its successor drops `merge_commit_sha`, which pull requests need.
                .headers = {"Accept: application/vnd.github+json", "X-GitHub-Api-Version: 2022-11-28"},
                .isThrottled = gitHubThrottles,
                .explanation = gitHubExplanation,
                .site = project.server,
                // GitHub gives up on its own work after ten seconds, so a longer silence is a stall.
                .longestSilence = 15s,
                .hasGitHubsLimits = true,
                .advice = gitHubAdvice})
{
}

QUrl GitHubApi::restUrl(const QString &path) const
{
    QUrl url = m_rest;
    url.setPath(m_rest.path() + path);
    return url;
}

ApiRequest GitHubApi::get(const QString &path, const QueryItems &query) const
{
    return {.http = {.url = withQuery(restUrl(u"/repos/"_s + m_repository + path), query)}};
}

ApiRequest GitHubApi::poll(const QString &path, const QueryItems &query) const
{
    ApiRequest request = get(path, query);
    request.polled = true;
    return request;
}

ApiRequest GitHubApi::graphQl(const QByteArray &body) const
{
    QUrl url = m_rest;
    url.setPath(m_rest.path().isEmpty() ? u"/graphql"_s : u"/api/graphql"_s);
    return {.http = {url, {"Content-Type: application/json"}, body}, .isQuery = true, .tries = 2};
}

Result<Json> GitHubApi::queryRepository(const QString &fields, const QueryItems &variables, const Call &call,
                                        BatchSize::Duration *taken) const
{
    QString parameters = u"$owner: String!, $name: String!"_s;
    nlohmann::json values{{"owner", m_repository.section(u'/', 0, 0).toStdString()},
                          {"name", m_repository.section(u'/', 1).toStdString()}};
    for (const auto &[name, value] : variables) {
        parameters += u", $%1: String"_s.arg(name);
        if (!value.isEmpty())
            values[name.toStdString()] = value.toStdString();
    }
    const QString query = u"query(%1) { repository(owner: $owner, name: $name) { %2} }"_s.arg(parameters, fields);
    const ApiRequest request = graphQl(
        QByteArray::fromStdString(nlohmann::json{{"query", query.toStdString()}, {"variables", values}}.dump()));
    const auto parse = [](const Json &reply) {
        return github::graphQlData(reply).and_then([&](const Json &data) -> Result<Json> {
            if (!data["repository"].isObject())
                return failure(Error::Kind::Forbidden, Tr::tr("GraphQL does not show the repository."));
            return data["repository"];
        });
    };
    return fetch(request, call, parse, taken);
}

} // namespace runboard
