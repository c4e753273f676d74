#include "models/topics/summaries/chatmessage.h"

#include "models/topics/output/markdown.h"
#include <QRegularExpression>
#include <nlohmann/json.hpp>

namespace runboard {

namespace {

using ChatJson = nlohmann::json;

std::string joinedLines(std::span<const ChatLine> lines, const std::function<QStringList(const ChatLine &)> &partsOf,
                        const QString &lineBreak)
{
    QStringList paragraphs;
    for (const ChatLine &line : lines) {
        QStringList parts = partsOf(line);
        parts.removeAll(QString());
        paragraphs.append(parts.join(lineBreak));
    }
    return paragraphs.join(lineBreak.repeated(2)).toStdString();
}

QString wrappedUnlessEmpty(const QString &pattern, const QString &text)
{
    return text.isEmpty() ? text : pattern.arg(text);
}

ChatJson slackBody(std::span<const ChatLine> lines)
{
    const auto escaped = [](QString text) {
        return text.replace(u'&', u"&amp;"_s).replace(u'<', u"&lt;"_s).replace(u'>', u"&gt;"_s);
    };
    const auto parts = [&](const ChatLine &line) {
        return QStringList{escaped(withoutMentions(line.lead)), escaped(withoutMentions(line.text)), escaped(line.url)};
    };
    return {{"text", joinedLines(lines, parts, u"\n"_s)},
            {"mrkdwn", false},
            {"unfurl_links", false},
            {"unfurl_media", false}};
}

ChatJson discordBody(std::span<const ChatLine> lines)
{
    constexpr int withoutPreviews = 4;
    const auto escaped = [](const QString &text) {
        static const QRegularExpression markup(uR"(([\\*_~`|<>\[\]]|^[#-]))"_s);
        return withoutMentions(text).replace(markup, u"\\\\1"_s);
    };
    const auto parts = [&](const ChatLine &line) {
        return QStringList{wrappedUnlessEmpty(u"**%1**"_s, escaped(line.lead)), escaped(line.text), line.url};
    };
    return {{"content", joinedLines(lines, parts, u"\n"_s)},
            {"allowed_mentions", {{"parse", ChatJson::array()}}},
            {"flags", withoutPreviews}};
}

/// A TextRun, unlike a TextBlock, is not read as Markdown.
ChatJson teamsBody(std::span<const ChatLine> lines)
{
    const auto run = [](const QString &text) {
        // Adaptive Cards fill in {{DATE(…)}}, and Teams reads <at>.
        return ChatJson{
            {"type", "TextRun"},
            {"text", withoutMentions(text).replace(u"{{"_s, u"{\u2060{"_s).replace(u'<', u"<\u2060"_s).toStdString()}};
    };
    ChatJson blocks = ChatJson::array();
    for (const ChatLine &line : lines) {
        ChatJson lead = run(line.lead);
        lead["weight"] = "Bolder";
        if (!line.url.isEmpty())
            lead["selectAction"] = {{"type", "Action.OpenUrl"}, {"url", line.url.toStdString()}};
        blocks.push_back({{"type", "RichTextBlock"}, {"inlines", ChatJson::array({lead, run(u' ' + line.text)})}});
    }
    const ChatJson card{{"type", "AdaptiveCard"}, {"version", "1.2"}, {"body", blocks}};
    return {{"type", "message"},
            {"attachments",
             ChatJson::array({{{"contentType", "application/vnd.microsoft.card.adaptive"}, {"content", card}}})}};
}

ChatJson matrixBody(std::span<const ChatLine> lines)
{
    const auto markdown = [](const ChatLine &line) {
        return QStringList{wrappedUnlessEmpty(u"**%1**"_s, markdownText(withoutMentions(line.lead))),
                           markdownText(withoutMentions(line.text)), line.url};
    };
    const auto html = [](const ChatLine &line) {
        return QStringList{wrappedUnlessEmpty(u"<b>%1</b>"_s, withoutMentions(line.lead).toHtmlEscaped()),
                           withoutMentions(line.text).toHtmlEscaped(),
                           wrappedUnlessEmpty(u"<a href=\"%1\">%1</a>"_s, line.url.toHtmlEscaped())};
    };
    return {{"text", joinedLines(lines, markdown, u"\n"_s)}, {"html", joinedLines(lines, html, u"<br>"_s)}};
}

} // namespace

ChatLine chatLineOf(const Notice &notice)
{
    return {notice.title, notice.body, notice.url};
}

std::vector<ChatLine> chatLinesOf(const PeriodDigest &digest)
{
    std::vector<ChatLine> lines{{digest.title, digest.state.text()}};
    for (const auto &[title, entries, rest] : digest.sections) {
        for (const auto &[words, links] : entries)
            lines.push_back({&words == &entries.front().words ? title : QString(),
                             u"• "_s + dotted({words.headline, words.detail}), links.value(0).url});
        if (!rest.isEmpty())
            lines.push_back({{}, rest});
    }
    return lines;
}

QByteArray chatBody(ChatService service, std::span<const ChatLine> lines)
{
    // In the order of the enum.
    constexpr std::array bodies{slackBody, discordBody, teamsBody, matrixBody};
    return QByteArray::fromStdString(bodies.at(size_t(service))(lines).dump());
}

qsizetype mostChatBytes(ChatService service)
{
    return service == ChatService::Discord ? 2000 : 24'000;
}

} // namespace runboard
