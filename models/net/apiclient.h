#pragma once

#include "models/domain/projects/hosts.h"
#include "models/net/network.h"
#include "models/net/replycache.h"

#include <functional>

namespace runboard {

/// What a client needs from its surroundings.
struct Connection
{
    Network &network;
    Token token;
    /// Empty for no cache.
    QString cacheDirectory;
};

/// The ways in which one service's API differs from another's.
struct Dialect
{
    /// The token goes to this origin and nowhere else.
    QUrl origin;
    QByteArrayList headers;
    /// Whether a reply that is not a 429 is nevertheless a refusal for going too fast.
    std::function<bool(const HttpReply &)> isThrottled;
    /// The server's own words in an error reply.
    std::function<QString(const HttpReply &)> explanation;
    /// The header that carries a token, where it is no bearer's.
    std::function<QByteArray(const QByteArray &)> authorization;
    /// Other origins of the same service that are documented to need the token.
    QList<QUrl> tokenOrigins;
    /// The web address, where that is another host than the API's. Its proxy and CA file apply to all requests.
    QUrl site;
    /// How long a reply may keep a client waiting.
    Seconds longestSilence = 90s;
    /// GitHub's: every quota is hourly, a 304 is free with a token, and response times have a limit of their own.
    bool hasGitHubsLimits = false;
    /// What the user can do about an error reply, if it tells.
    std::function<QString(const HttpReply &)> advice;
};

struct ApiRequest
{
    HttpRequest http;
    /// A GraphQL query has a quota of its own. One that times out is not sent again, as that costs further quota.
    bool isQuery = false;
    /// Asked again and again, so worth an ETag.
    bool polled = false;
    int tries = 6;
    /// A 302 or 303 is the answer to this command, as Jenkins gives it, and is not followed.
    bool isAnsweredByRedirect = false;
    /// Names the requests that are redirected alike, such as "logs". While that host is offline, none of them is sent.
    QString route;
};

/// Makes requests to one API dependable: the token, redirects, ETags, rate limits and retries.
/// Its calls wait for the reply, and may be made from several worker threads at once.
class ApiClient
{
public:
    ApiClient(const Connection &connection, Dialect dialect);

    /// `parse` turns a successful reply into a Result. A body that it rejects is asked for again, and never cached.
    template <typename Parse>
    [[nodiscard]] auto fetch(const ApiRequest &request, const Call &call, Parse parse) const
    {
        using Parsed = std::invoke_result_t<Parse, const HttpReply &>;
        Parsed parsed = failure(Error::Kind::BadResponse);
        const Done done = perform(request, call, [&](const HttpReply &reply) -> Done {
            parsed = parse(reply);
            return parsed ? Done() : failure(parsed.error());
        });
        return done ? std::move(parsed) : Parsed(failure(done.error()));
    }

    bool hasToken() const { return m_token.isPresent(); }
    /// The hourly one, as of the last reply.
    std::optional<Quota> quota() const;

private:
    using Consumer = std::function<Done(const HttpReply &)>;

    Done perform(const ApiRequest &request, const Call &call, const Consumer &consume) const;
    Done tryOnce(const ApiRequest &request, const Call &call, const Consumer &consume) const;
    /// Leaves the last address in `request`.
    Result<HttpReply> followRedirects(ApiRequest &request, const Call &call) const;
    Result<HttpReply> sendWithinLimits(const ApiRequest &request, const Call &call) const;
    std::chrono::milliseconds pauseAfterRefusal(const HttpReply &reply, int earlierRefusals) const;
    Error errorFor(const HttpReply &reply, const ApiRequest &request) const;
    /// What a failure on another host than the API's means for the request that led there.
    Error errorElsewhere(const Error &error, const ApiRequest &request) const;
    QString budgetOf(const ApiRequest &request) const;

    Network &m_network;
    Dialect m_dialect;
    Token m_token;
    ReplyCache m_cache;
};

} // namespace runboard
