#pragma once

#include "models/net/network.h"
#include "models/topics/summaries/chatmessage.h"

namespace runboard {

class Index;

/// A chat service's incoming webhook. Its address is the secret, so no error names more than its host.
/// Its calls wait for the network.
class Webhook
{
public:
    /// The address tells which service it is. One of no known form is taken for a bridge that reads Markdown.
    [[nodiscard]] static Result<Webhook> at(const QByteArray &address, Network &network);

    /// In as few messages as fit. After each, `delivered` learns which of the lines it held, as a first and a count.
    [[nodiscard]] Done post(
        std::span<const ChatLine> lines, const std::stop_token &stop,
        const std::function<Done(size_t, size_t)> &delivered = [](size_t, size_t) { return Done(); }) const;
    [[nodiscard]] Done postTest(const std::stop_token &stop) const;
    /// Of the seven days before `now`, over all projects.
    [[nodiscard]] Done postDigest(Index &index, Time now, const std::stop_token &stop) const;

private:
    Webhook(QUrl url, ChatService service, Network &network);
    Done send(const QByteArray &body, const std::stop_token &stop) const;

    QUrl m_url;
    ChatService m_service;
    Network *m_network;
};

} // namespace runboard
