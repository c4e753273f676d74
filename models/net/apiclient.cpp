#include "models/net/apiclient.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace runboard {
namespace {

constexpr int maxRedirects = 5;
constexpr int maxRefusals = 5;
constexpr int triesWhileOffline = 3;

std::optional<Quota> quotaOf(const HttpReply &reply)
{
    const auto limit = reply.numberHeader("x-ratelimit-limit");
    const auto remaining = reply.numberHeader("x-ratelimit-remaining");
    const auto reset = reply.numberHeader("x-ratelimit-reset");
    if (!limit || !remaining || !reset)
        return std::nullopt;
    return Quota{*limit, *remaining, timeFromEpoch(std::clamp<qint64>(*reset, 0, epochSeconds(systemTime() + 24h)))};
}

/// A command that was carried out leads back up to its subject, whatever that is called.
bool leadsToSignIn(const QUrl &command, const QUrl &target)
{
    static const QRegularExpression signIn(u"log-?in|sign-?in|auth|sso|saml"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return !command.path().startsWith(target.path()) && target.path().contains(signIn);
}

void backOff(std::chrono::milliseconds delay, const std::stop_token &stop)
{
    // Requests that failed together should not come back together.
    const auto spread = delay * (1 + QRandomGenerator::global()->bounded(0.25));
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, spread, [] { return false; });
}

} // namespace

ApiClient::ApiClient(const Connection &connection, Dialect dialect)
    : m_network(connection.network)
    , m_dialect(std::move(dialect))
    , m_token(m_network.hosts().mayCarryToken(m_dialect.origin) ? connection.token : Token())
    , m_cache(connection.cacheDirectory, m_token.fingerprint())
{
}

std::optional<Quota> ApiClient::quota() const
{
    return m_network.gate(m_dialect.origin).quota(m_token.fingerprint() + ApiRequest().budget);
}

Done ApiClient::perform(const ApiRequest &request, const Call &call, const Consumer &consume) const
{
    std::chrono::milliseconds delay = m_network.pacing().firstBackOff;
    for (int tried = 1;; ++tried, delay *= 2) {
        Done done = tryOnce(request, call, consume);
        if (done || request.http.sendOnce)
            return done;
        const bool offline = done.error().kind == Error::Kind::Offline;
        if (offline ? tried >= triesWhileOffline : (!done.error().isPassing() || tried >= request.tries))
            return done;
        backOff(delay, call.stop);
    }
}

Done ApiClient::tryOnce(const ApiRequest &request, const Call &call, const Consumer &consume) const
{
    const std::optional<HttpReply> cached = request.polled ? m_cache.find(request.http.url) : std::nullopt;
    ApiRequest outgoing = request;
    if (cached)
        outgoing.http.headers.append("If-None-Match: " + cached->headers.value("etag"));

    const Result<HttpReply> reply = followRedirects(outgoing, call);
    if (!reply)
        return failure(reply.error());
    if (reply->status == 304 && cached)
        return consume(*cached);
    if (reply->status / 100 != 2)
        return failure(errorFor(*reply));

    Done done = consume(*reply);
    if (done && request.polled)
        m_cache.keep(request.http.url, *reply);
    if (!done && done.error().kind == Error::Kind::BadResponse) {
        done.error().message = Tr::tr("%1 did not answer as expected: %2. A proxy or a sign-in page may be in the way.")
                                   .arg(hostAndPort(m_dialect.origin), done.error().message);
    }
    return done;
}

Result<HttpReply> ApiClient::followRedirects(ApiRequest request, const Call &call) const
{
    for (int hops = 0; hops <= maxRedirects; ++hops) {
        Result<HttpReply> reply = sendWithinLimits(request, call);
        if (!reply || reply->status / 100 != 3 || !reply->headers.contains("location"))
            return reply;
        const QUrl target = request.http.url.resolved(QUrl::fromEncoded(reply->headers.value("location")));
        if (request.isAnsweredByRedirect && (reply->status == 302 || reply->status == 303))
            return HttpReply{leadsToSignIn(request.http.url, target) ? 403 : 200};
        request.http.url = target;
    }
    return failure(Error::Kind::Server, Tr::tr("%1 redirects in a circle.").arg(hostAndPort(m_dialect.origin)));
}

Result<HttpReply> ApiClient::sendWithinLimits(const ApiRequest &request, const Call &call) const
{
    HttpRequest http = request.http;
    const auto isTarget = [&](const QUrl &origin) { return sameOrigin(http.url, origin); };
    if (isTarget(m_dialect.origin) || std::ranges::any_of(m_dialect.tokenOrigins, isTarget)) {
        http.headers += m_dialect.headers;
        if (hasToken())
            http.headers.append(m_dialect.authorization ? m_dialect.authorization(m_token.secret)
                                                        : "Authorization: Bearer " + m_token.secret);
    }
    http.caFile = m_network.hosts().of(http.url).caFile;
    // Logs and artifacts on other hosts need the same way out.
    http.proxy = m_network.hosts().of(m_dialect.origin).proxy;
    http.longestSilence = m_network.pacing().longestSilence;

    HostGate &gate = m_network.gate(http.url);
    const QString budget = m_token.fingerprint() + request.budget;
    for (int refusals = 0; refusals < (request.http.sendOnce ? 1 : maxRefusals); ++refusals) {
        if (const Done entered = gate.enter(budget, call); !entered)
            return failure(entered.error());
        Result<HttpReply> reply = m_network.transport().exchange(http, call.stop);
        const bool refused = reply && (reply->status == 429 || m_dialect.isThrottled(*reply));
        gate.leave(budget, reply ? quotaOf(*reply) : std::nullopt,
                   refused ? std::optional(pauseAfterRefusal(*reply, refusals)) : std::nullopt);
        if (!refused)
            return reply;
    }
    const Time retryAt = systemTime() + 5min;
    return failure({Error::Kind::RateLimited,
                    Tr::tr("%1 keeps refusing requests because of a rate limit. Try again after %2.")
                        .arg(hostAndPort(http.url), dateTimeText(retryAt)),
                    retryAt});
}

std::chrono::milliseconds ApiClient::pauseAfterRefusal(const HttpReply &reply, int earlierRefusals) const
{
    if (const auto seconds = reply.numberHeader("retry-after"))
        return std::clamp<Seconds>(Seconds(*seconds), 0s, 24h);
    // The gate holds back a used-up budget by itself, and the host's other budgets may go on.
    if (const auto quota = quotaOf(reply); quota && quota->remaining == 0 && quota->reset >= systemTime() - 1s)
        return 0ms;
    return m_network.pacing().blindPause * (1 << earlierRefusals);
}

Error ApiClient::errorFor(const HttpReply &reply) const
{
    const QString host = hostAndPort(m_dialect.origin);
    QString said = printable(m_dialect.explanation(reply));
    if (hasToken())
        said.replace(QString::fromUtf8(m_token.secret), u"***"_s);
    const QString answer = (QString::number(reply.status) + u' ' + said.left(200)).trimmed();

    if (reply.status == 401 && hasToken())
        return {Error::Kind::Unauthorized,
                Tr::tr("%1 rejected the token from %2 (%3). Replace it with a valid one.")
                    .arg(host, m_token.origin, answer)};
    if (reply.status == 401)
        return {Error::Kind::Unauthorized, Tr::tr("%1 needs a token (%2).").arg(host, answer)};
    if (reply.status == 404 || reply.status == 410)
        return {Error::Kind::NotFound, Tr::tr("%1 does not have it (%2).").arg(host, answer)};
    if (reply.status >= 500 || reply.status == 408)
        return {Error::Kind::Server, Tr::tr("%1 has a fault (%2).").arg(host, answer)};
    return {Error::Kind::Forbidden, Tr::tr("%1 refused (%2).").arg(host, answer)};
}

} // namespace runboard
