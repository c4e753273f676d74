#include "models/net/apiclient.h"

#include "models/domain/base/text.h"
#include "models/net/http.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace runboard {
namespace {

constexpr int maxRedirects = 5;
constexpr int maxRefusals = 5;
constexpr int triesWhileOffline = 3;
constexpr int triesOfATimeout = 2;

/// A command that was carried out leads back up to its subject, whatever that is called.
bool leadsToSignIn(const QUrl &command, const QUrl &target)
{
    static const QRegularExpression signIn(u"log-?in|sign-?in|auth|sso|saml"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return !command.path().startsWith(target.path()) && target.path().contains(signIn);
}

int triesFor(const Error &error, const ApiRequest &request)
{
    if (error.kind == Error::Kind::Offline)
        return triesWhileOffline;
    if (error.kind == Error::Kind::Timeout)
        return request.isQuery ? 1 : std::min(request.tries, triesOfATimeout);
    return error.isTransient() ? request.tries : 1;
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
    return m_network.gate(m_dialect.origin).quota(budgetOf({}));
}

QString ApiClient::budgetOf(const ApiRequest &request) const
{
    return m_token.fingerprint() + (request.isQuery ? u"graphql"_s : u"core"_s);
}

Done ApiClient::perform(const ApiRequest &request, const Call &call, const Consumer &consume) const
{
    const QString route = hostAndPort(m_dialect.origin) + u' ' + request.route;
    if (const std::optional<Error> outage = m_network.outageOf(route))
        return failure(*outage);
    std::chrono::milliseconds delay = m_network.pacing().firstBackOff;
    for (int tried = 1;; ++tried, delay *= 2) {
        Done done = tryOnce(request, call, consume);
        if (!done && done.error().kind == Error::Kind::OtherHostOffline && !request.route.isEmpty())
            m_network.noteOutage(route, done.error());
        if (done || request.http.sendOnce || tried >= triesFor(done.error(), request))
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

    Result<HttpReply> reply = followRedirects(outgoing, call);
    if (reply && reply->status == 304 && cached)
        return consume(*cached);
    if (reply && reply->status / 100 != 2)
        reply = failure(errorFor(*reply, outgoing));
    if (!reply)
        return failure(sameOrigin(outgoing.http.url, m_dialect.origin) ? reply.error()
                                                                       : errorElsewhere(reply.error(), outgoing));

    Done done = consume(*reply);
    if (done && request.polled)
        m_cache.keep(request.http.url, *reply);
    if (!done && done.error().kind == Error::Kind::BadResponse) {
        done.error().message = Tr::tr("%1 did not answer as expected: %2. A proxy or a sign-in page may be in the way.")
                                   .arg(hostAndPort(m_dialect.origin), done.error().message);
    }
    return done;
}

Result<HttpReply> ApiClient::followRedirects(ApiRequest &request, const Call &call) const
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
    // The API and its downloads are often on other hosts than the one that the user named, behind the same proxy.
    const HostPolicy site = m_network.hosts().of(m_dialect.site.isEmpty() ? m_dialect.origin : m_dialect.site);
    const HostPolicy own = m_network.hosts().of(http.url);
    http.caFile = own.caFile.isEmpty() ? site.caFile : own.caFile;
    http.proxy = own.proxy.isEmpty() ? site.proxy : own.proxy;
    http.longestSilence = std::min(m_dialect.longestSilence, m_network.pacing().longestSilence);

    const bool isApi = isTarget(m_dialect.origin);
    HostGate &gate = m_network.gate(http.url);
    const HostGate::Ticket ticket{budgetOf(request), request.isQuery, isApi && m_dialect.hasGitHubsLimits};
    for (int refusals = 0; refusals < (request.http.sendOnce ? 1 : maxRefusals); ++refusals) {
        if (const Done entered = gate.enter(ticket, call); !entered)
            return failure(entered.error());
        Result<HttpReply> reply = m_network.transport().exchange(http, call.stop);

        HostGate::Receipt receipt;
        if (reply) {
            receipt.quota = quotaOf(*reply, m_network.now());
            if (receipt.quota && m_dialect.hasGitHubsLimits)
                receipt.quota->isHourly = true;
            if (reply->status == 429 || m_dialect.isThrottled(*reply))
                receipt.pause = pauseAfterRefusal(*reply, refusals);
            receipt.serverTime = reply->serverTime;
            receipt.usedQuota =
                isApi && !receipt.pause && (reply->status != 304 || !hasToken() || !m_dialect.hasGitHubsLimits);
        } else if (reply.error().kind == Error::Kind::Timeout) {
            receipt.serverTime = http.longestSilence;
        }
        gate.leave(ticket, receipt);
        if (call.cost && receipt.usedQuota && !request.isQuery)
            ++*call.cost;
        if (!receipt.pause)
            return reply;
    }

    const Time retryAt = m_network.now() + 5min;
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
    const Time now = m_network.now();
    if (const auto quota = quotaOf(reply, now); quota && quota->remaining == 0 && quota->reset >= now - 1s)
        return 0ms;
    return m_network.pacing().blindPause * (1 << earlierRefusals);
}

Error ApiClient::errorFor(const HttpReply &reply, const ApiRequest &request) const
{
    const QString host = hostAndPort(request.http.url);
    const auto withoutToken = [this](const QString &text) {
        return hasToken() ? printable(text).replace(QString::fromUtf8(m_token.secret), u"***"_s) : printable(text);
    };
    const QString answer =
        (QString::number(reply.status) + u' ' + withoutToken(m_dialect.explanation(reply)).left(200)).trimmed();

    if (reply.status == 407)
        return proxyError(reply.status, request.http.url);
    if (const QString advice = m_dialect.advice ? withoutToken(m_dialect.advice(reply)) : QString(); !advice.isEmpty())
        return {Error::Kind::Forbidden, Tr::tr("%1 refused (%2). %3").arg(host, answer, advice)};
    if (reply.status == 401 && !sameOrigin(request.http.url, m_dialect.origin))
        return {Error::Kind::Forbidden, Tr::tr("%1 refused (%2).").arg(host, answer)};
    if (reply.status == 401 && hasToken())
        return {Error::Kind::Unauthorized,
                Tr::tr("%1 rejected the token from %2 (%3). Replace it with a valid one.")
                    .arg(host, m_token.origin, answer)};
    if (reply.status == 401)
        return {Error::Kind::Unauthorized, Tr::tr("%1 needs a token (%2).").arg(host, answer)};
    if (reply.status == 404 || reply.status == 410)
        return {Error::Kind::NotFound, Tr::tr("%1 does not have it (%2).").arg(host, answer)};
    if (request.isQuery && (reply.status == 502 || reply.status == 504))
        return {Error::Kind::Timeout, Tr::tr("%1 gave up on a query (%2).").arg(host, answer)};
    if (reply.status >= 500 || reply.status == 408)
        return {Error::Kind::Server, Tr::tr("%1 has a fault (%2).").arg(host, answer)};
    return {Error::Kind::Forbidden, Tr::tr("%1 refused (%2).").arg(host, answer)};
}

Error ApiClient::errorElsewhere(const Error &error, const ApiRequest &request) const
{
    if (error.kind == Error::Kind::Cancelled || (error.isLocal() && error.kind != Error::Kind::Timeout))
        return error;
    const QString host = hostAndPort(request.http.url);
    return {Error::Kind::OtherHostOffline,
            request.route.isEmpty()
                ? Tr::tr("%1 redirects to %2. %3").arg(hostAndPort(m_dialect.origin), host, error.message)
                : Tr::tr("Logs and artifacts are on %1, which cannot be reached. %2").arg(host, error.message)};
}

} // namespace runboard
