#include "models/formats/knownerrorblock.h"

#include "models/domain/base/text.h"
#include "models/formats/json.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

namespace runboard {

namespace {

constexpr qsizetype longestKnownErrorBlock = 8000;

QStringList ruleTexts(const Json &value)
{
    QStringList texts = value.isText() ? QStringList{value.text()} : value.texts();
    // The template has both keys, and leaves one empty.
    texts.removeIf([](const QString &text) { return text.trimmed().isEmpty(); });
    return texts;
}

} // namespace

QString knownErrorBlockIn(const QString &markdown)
{
    static const QRegularExpression opening(uR"(^ {0,3}(`{3,}|~{3,})\s*(\w*))"_s);
    QString found;
    QString fence;
    QString language;
    QString block;
    for (const QString &line : markdown.split(u'\n')) {
        if (fence.isEmpty()) {
            const QRegularExpressionMatch match = opening.match(line);
            fence = match.captured(1);
            language = match.captured(2).toLower();
            block.clear();
        } else if (const QString bare = line.trimmed();
                   bare.startsWith(fence) && bare.count(fence.front()) == bare.size()) {
            if ((language.isEmpty() || language == u"json")
                && (block.contains(u"\"ErrorMessage\"", Qt::CaseInsensitive)
                    || block.contains(u"\"ErrorPattern\"", Qt::CaseInsensitive)))
                found = block.left(longestKnownErrorBlock + 1);
            fence.clear();
        } else {
            block += line + u'\n';
        }
    }
    return found;
}

Result<KnownRule> parseKnownErrorBlock(const QString &block)
{
    if (block.size() > longestKnownErrorBlock)
        return failure(
            Error::Kind::BadInput,
            Tr::tr("its JSON block is past the limit of %1 characters").arg(numberText(longestKnownErrorBlock)));
    const Result<Json> json = Json::parse(block.toUtf8());
    if (!json)
        return failure(Error::Kind::BadInput, Tr::tr("its block is not valid JSON"));
    // .NET reads the keys in any letter case, and prefers the pattern.
    const QStringList messages = ruleTexts(json->inAnyCase(u"ErrorMessage"));
    const QStringList patterns = ruleTexts(json->inAnyCase(u"ErrorPattern"));
    if (messages.isEmpty() && patterns.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("its block must have an ErrorMessage or an ErrorPattern"));
    return KnownRule{patterns.isEmpty() ? messages : patterns, !patterns.isEmpty(),
                     json->inAnyCase(u"ExcludeConsoleLog").isTrue()};
}

QString knownErrorBlockOf(const KnownRule &rule)
{
    nlohmann::ordered_json texts = nlohmann::ordered_json::array();
    for (const QString &text : rule.texts)
        texts.push_back(text.toStdString());
    nlohmann::ordered_json block{
        {"ErrorMessage", ""}, {"ErrorPattern", ""}, {"BuildRetry", false}, {"ExcludeConsoleLog", rule.excludesLog}};
    block[rule.isPattern ? "ErrorPattern" : "ErrorMessage"] = texts.size() == 1 ? texts.front() : texts;
    return QString::fromStdString(block.dump(2));
}

} // namespace runboard
