#include "models/analysis/messages/messagerules.h"

#include "models/domain/base/text.h"
#include "models/formats/json.h"

#include <QRegularExpression>

namespace runboard {
namespace {

struct SubjectFinder
{
    QRegularExpression pattern;
    QString form;
    bool lowerCase = false;
};

struct MessageRule
{
    QRegularExpression pattern;
    MessageKind kind = MessageKind::Other;
    std::optional<Cause> cause;
    bool noise = false;
    std::vector<SubjectFinder> finders;
    QString subject;
    QString predicate;
    QString runtime;
};

struct RuleTable
{
    std::vector<MessageRule> rules;
    QStringList faults;
};

RuleTable loadRuleTable()
{
    RuleTable table;
    const auto compiled = [&](const Json &source) {
        QRegularExpression pattern(source.text(), QRegularExpression::CaseInsensitiveOption);
        if (!pattern.isValid() || source.text().isEmpty())
            table.faults.append(source.text() + u": "_s + pattern.errorString());
        return pattern;
    };
    const auto named = [&](const auto &values, auto keyOf, const Json &key) {
        const auto found = std::ranges::find(values, key.text(), keyOf);
        if (found == values.end())
            table.faults.append(key.text());
        return found == values.end() ? values.back() : *found;
    };
    constexpr std::array kinds{MessageKind::Cancellation, MessageKind::Deprecation, MessageKind::Infrastructure,
                               MessageKind::Other};

    const Json document = Json::resource(u":/rules/messages.json"_s);
    for (const Json &row : document["rules"].items()) {
        MessageRule &rule = table.rules.emplace_back(MessageRule{
            .pattern = compiled(row["match"]),
            .kind = named(kinds, kindKey, row["kind"]),
            .noise = row["noise"].isTrue(),
            .subject = row["subject"].text(),
            .predicate = row["says"].text(),
            .runtime = row["runtime"].text(),
        });
        if (rule.kind == MessageKind::Cancellation)
            rule.cause = named(allCauses, causeKey, row["cause"]);
        for (const Json &finder : document["subjects"][row["subjects"].text().toStdString()].items())
            rule.finders.push_back({compiled(finder["find"]), finder["as"].text(), finder["lower"].isTrue()});
    }
    if (table.rules.empty())
        table.faults.append(u"no rules"_s);
    return table;
}

const RuleTable &ruleTable()
{
    static const RuleTable table = loadRuleTable();
    return table;
}

/// `form` with each {name} replaced by what that group captured.
QString filledIn(const QString &form, const QRegularExpressionMatch &match)
{
    static const QRegularExpression brace(u"[{}]"_s);
    QStringList parts = form.split(brace);
    for (qsizetype index = 1; index < parts.size(); index += 2)
        parts[index] = match.captured(parts[index]);
    return parts.join(QString());
}

/// From the first finder that finds any.
QStringList subjectsIn(QString text, const std::vector<SubjectFinder> &finders)
{
    static const QRegularExpression address(uR"(https?://\S+)"_s);
    text.remove(address);
    QStringList subjects;
    for (auto finder = finders.begin(); finder != finders.end() && subjects.isEmpty(); ++finder) {
        for (const QRegularExpressionMatch &match : finder->pattern.globalMatch(text)) {
            const QString subject = filledIn(finder->form, match);
            subjects.append(finder->lowerCase ? subject.toLower() : subject);
        }
    }
    subjects.removeDuplicates();
    return subjects;
}

/// Without "NOTICE:", "[Important]", "**Heads up!**", a warning sign and their like. An exception's name stays.
QString withoutLeadIn(QString text)
{
    static const QRegularExpression leadIn(
        uR"(^(?:[^\w`'"]*(?!\w+(?:Error|Exception)\b)[A-Za-z]+(?:[ -][A-Za-z]+){0,2}\**(?:[:!\]]| [-–—])){0,2}[^\w`'"]*)"_s);
    return text.remove(leadIn);
}

} // namespace

void applyMessageRules(const QString &text, Message &message)
{
    const QString announced = withoutLeadIn(text);
    for (const MessageRule &rule : ruleTable().rules) {
        QRegularExpressionMatch match = rule.pattern.match(text);
        // Before any other kind of message, such a word is more likely the name of a test or a tool that quotes it.
        const bool isAnnouncement = rule.kind == MessageKind::Deprecation || !rule.finders.empty();
        if (!match.hasMatch() && isAnnouncement && announced.size() < text.size())
            match = rule.pattern.match(announced);
        if (!match.hasMatch())
            continue;
        message.kind = rule.kind;
        message.cause = rule.cause;
        message.noise = rule.noise;
        message.by = match.captured(u"by");
        message.runtime = filledIn(rule.runtime, match);
        message.subjects = subjectsIn(text, rule.finders);
        if (!message.subjects.isEmpty() || rule.finders.empty())
            message.predicate = filledIn(rule.predicate, match);
        if (message.subjects.isEmpty() && !rule.subject.isEmpty())
            message.subjects = {filledIn(rule.subject, match)};
        return;
    }
}

QStringList messageRuleFaults()
{
    return ruleTable().faults;
}

} // namespace runboard
