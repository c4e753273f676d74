#pragma once

#include "models/topics/summaries/digesttext.h"

namespace runboard {

/// One paragraph of a chat message, as plain text.
struct ChatLine
{
    QString lead;
    QString text;
    /// On a project's own service.
    QString url;
};

ChatLine chatLineOf(const Notice &notice);
std::vector<ChatLine> chatLinesOf(const PeriodDigest &digest);

enum class ChatService : quint8 { Slack, Discord, Teams, Matrix };

/// The JSON that a service's webhook takes. No text in it is markup or mentions anyone.
QByteArray chatBody(ChatService service, std::span<const ChatLine> lines);
/// A body of this many bytes is within each of the service's limits.
qsizetype mostChatBytes(ChatService service);

} // namespace runboard
