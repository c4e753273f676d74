#include "models/monitor/webhook.h"

#include "models/domain/base/text.h"
#include "models/index/index.h"

#include "models/providers/common/servers.h"
#include <condition_variable>

namespace runboard {

namespace {

/// Slack takes one message a second.
constexpr auto pauseBetweenPosts = 1s;

ChatService chatServiceAt(const QUrl &url)
{
    const QString path = url.path().toLower();
    if (path.endsWith(u"/slack") || path.startsWith(u"/services/") || url.host().startsWith(u"hooks.slack"))
        return ChatService::Slack;
    if (path.startsWith(u"/api/") && path.contains(u"/webhooks/"))
        return ChatService::Discord;
    return path.contains(u"/workflows/") ? ChatService::Teams : ChatService::Matrix;
}

} // namespace

Webhook::Webhook(QUrl url, ChatService service, Network &network)
    : m_url(std::move(url))
    , m_service(service)
    , m_network(&network)
{
    // Otherwise Discord answers before it has saved the message.
    if (service == ChatService::Discord)
        m_url.setQuery(m_url.hasQuery() ? m_url.query(QUrl::FullyEncoded) + u"&wait=true"_s : u"wait=true"_s);
}

Result<Webhook> Webhook::at(const QByteArray &address, Network &network)
{
    const QUrl url(unwrapped(QString::fromUtf8(address)), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != u"https" && url.scheme() != u"http"))
        return failure(Error::Kind::BadInput,
                       Tr::tr("The webhook's address is not a web address. Copy it again, from https:// on."));
    if (!isConfidential(url))
        return failure(Error::Kind::BadInput,
                       Tr::tr("The webhook's address is a secret, so it must begin with https://."));
    // They answer 200 to a message that they drop.
    if (url.host().endsWith(u".office.com"))
        return failure(
            Error::Kind::BadInput,
            Tr::tr(
                "That is the address of an Office 365 connector, which Microsoft is retiring. Make a webhook with Workflows in Teams, and give its address."));
    return Webhook(url, chatServiceAt(url), network);
}

Done Webhook::send(const QByteArray &body, const std::stop_token &stop) const
{
    const HostPolicy policy = m_network->hosts().of(m_url);
    const HttpRequest request{.url = m_url,
                              .headers = {"Content-Type: application/json"},
                              .body = body,
                              .maxReplyBytes = 1 << 20,
                              .sendOnce = true,
                              .caFile = policy.caFile,
                              .proxy = policy.proxy,
                              .longestSilence = 20s};
    return m_network->transport().exchange(request, stop).and_then([this](const HttpReply &reply) -> Done {
        if (reply.status / 100 == 2)
            return {};
        const bool mayPass = reply.status == 429 || reply.status >= 500;
        Error error{mayPass ? Error::Kind::Server : Error::Kind::Forbidden,
                    sentences({Tr::tr("The webhook at %1 answered with HTTP %2.")
                                   .arg(hostAndPort(m_url), QString::number(reply.status)),
                               mayPass ? QString() : Tr::tr("Check its address.")})};
        if (const std::optional<qint64> seconds = reply.numberHeader("retry-after"))
            error.retryAt = systemTime() + std::clamp<Seconds>(Seconds(*seconds), 0s, 1h);
        return failure(error);
    });
}

Done Webhook::post(std::span<const ChatLine> lines, const std::stop_token &stop,
                   const std::function<Done(size_t, size_t)> &delivered) const
{
    const auto fits = [this](std::span<const ChatLine> some) {
        return chatBody(m_service, some).size() <= mostChatBytes(m_service);
    };
    for (size_t first = 0; first < lines.size();) {
        std::vector message{lines[first]};
        while (!fits(message))
            message.front() = {shortened(message.front().lead, message.front().lead.size() / 2 + 1),
                               shortened(message.front().text, message.front().text.size() / 2 + 1)};
        while (first + message.size() < lines.size() && fits(lines.subspan(first, message.size() + 1)))
            message.push_back(lines[first + message.size()]);
        if (std::mutex mutex; first > 0) {
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait_for(lock, stop, pauseBetweenPosts, [] { return false; });
        }
        if (Done sent =
                send(chatBody(m_service, message), stop).and_then([&] { return delivered(first, message.size()); });
            !sent)
            return sent;
        first += message.size();
    }
    return {};
}

Done Webhook::postTest(const std::stop_token &stop) const
{
    return post(
        std::array{ChatLine{Tr::tr("A test from Runboard"), Tr::tr("Notifications about CI will arrive here.")}}, stop);
}

Done Webhook::postDigest(Index &index, Time now, const std::stop_token &stop) const
{
    const Result<std::vector<Project>> projects = index.projects();
    if (!projects)
        return failure(projects.error());
    std::vector<ScopePtr> scopes;
    for (const Project &project : *projects) {
        const Result<ScopePtr> scope = index.scope(project.id, {.since = now - Days(7)}, now);
        if (!scope)
            return failure(scope.error());
        if (!project.replaced)
            scopes.push_back(*scope);
    }
    return PeriodDigest::of(index, scopes).and_then([&](const PeriodDigest &digest) {
        return post(chatLinesOf(digest), stop);
    });
}

} // namespace runboard
