#include "models/analysis/messages/message.h"

#include "models/analysis/messages/messagerules.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"

namespace runboard {

int Message::rank() const
{
    const bool isError = annotation.level == Annotation::Level::Failure;
    if (noise)
        return 6;
    if (kind == MessageKind::Cancellation)
        return 2;
    if (isError)
        return kind == MessageKind::Other && annotation.path.isEmpty() ? 1 : 0;
    if (kind != MessageKind::Other)
        return 3;
    return annotation.level == Annotation::Level::Warning ? 4 : 5;
}

QString locationOf(const Annotation &annotation)
{
    return annotation.line ? annotation.path + u':' + QString::number(*annotation.line) : annotation.path;
}

QString headlineOf(const Annotation &annotation)
{
    QString text = printable(annotation.message.isEmpty() ? annotation.title : annotation.message).simplified();
    if (text.isEmpty())
        text = Tr::tr("(no message)");
    return locationOf(annotation).isEmpty() || text.contains(locationOf(annotation))
        ? text
        : printable(locationOf(annotation)) + u": "_s + text;
}

Message interpret(const Annotation &annotation)
{
    Message message{.annotation = annotation};
    const QString text = withoutDecoration(annotation.message);
    applyMessageRules(text, message);
    if (message.kind == MessageKind::Deprecation || !message.subjects.isEmpty()) {
        message.deadline = latestDateIn(text);
        message.advice = adviceIn(text);
    }
    message.key = annotation.path + u'\n' + masked(text.isEmpty() ? annotation.title : text);
    return message;
}

MessagePtr MessageCache::messageFor(const Annotation &annotation)
{
    // One job after another says the same, and comparing is quicker than hashing.
    if (m_latest && m_latest->annotation == annotation)
        return m_latest;
    for (auto [known, end] = std::as_const(m_messages).equal_range(annotation.message); known != end; ++known) {
        if ((*known)->annotation == annotation)
            return m_latest = *known;
    }
    return m_latest = *m_messages.insert(annotation.message, std::make_shared<const Message>(interpret(annotation)));
}

QString kindKey(MessageKind kind)
{
    constexpr std::array keys{"cancellation", "deprecation", "infrastructure", "other"};
    return QString::fromLatin1(keys.at(size_t(kind)));
}

QString levelKey(Annotation::Level level)
{
    constexpr std::array keys{"failure", "warning", "notice"};
    return QString::fromLatin1(keys.at(std::min(size_t(level), keys.size() - 1)));
}

} // namespace runboard
