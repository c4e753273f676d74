#include "models/analysis/errors/errorrules.h"

#include "models/domain/base/text.h"

#include <QFile>
#include <QtEndian>
#include <yaml-cpp/yaml.h>

namespace runboard {

namespace {

constexpr size_t shortestHint = 4;

size_t bucketOf(const char *bytes)
{
    return (qFromUnaligned<quint32>(bytes) * 2654435761U) >> 16;
}

/// Alternatives use the same names for their groups, which Qt does not allow, so each name gets a number.
QRegularExpression errorPattern(QString source)
{
    static const QRegularExpression name(uR"(\(\?<[a-z]+(?=>))"_s);
    int count = 0;
    for (QRegularExpressionMatch next = name.match(source); next.hasMatch();
         next = name.match(source, next.capturedEnd()))
        source.insert(next.capturedEnd(), QString::number(++count));
    return QRegularExpression(source);
}

QString yamlText(const YAML::Node &node)
{
    return QString::fromStdString(node.as<std::string>(std::string()));
}

/// In lower case, without colour codes, and between spaces so that a hint can ask for a word's start or end.
void foldForHints(QByteArrayView line, std::string &folded)
{
    folded.assign(1, ' ');
    for (std::string_view rest(line.data(), size_t(line.size())); !rest.empty();) {
        const size_t escape = std::min(rest.find('\x1b'), rest.size());
        folded.append(rest.substr(0, escape));
        rest.remove_prefix(std::min(escape + 2, rest.size()));
        rest.remove_prefix(std::min(rest.find_first_not_of("0123456789;:?"), rest.size() - 1) + 1);
    }
    folded.push_back(' ');
    for (char &byte : folded)
        byte = byte == '\t' ? ' ' : byte >= 'A' && byte <= 'Z' ? char(byte + ('a' - 'A')) : byte;
}

} // namespace

const ErrorRules &ErrorRules::instance()
{
    static const ErrorRules rules;
    return rules;
}

bool ErrorRules::isARelay(const QStringList &lines) const
{
    return lines.join(u' ').contains(m_relays);
}

bool ErrorRules::isOfAPassingTest(const QString &line) const
{
    return withoutPrefixes(line).contains(std::ranges::find(m_rules, u"passing test"_s, &ErrorRule::name)->pattern);
}

ErrorRules::ErrorRules()
    : m_buckets(1 << 16)
{
    QFile file(u":/rules/errors.yml"_s);
    const YAML::Node table = YAML::Load(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string());
    const auto position = [this](const QStringList &names, const YAML::Node &name) {
        if (!names.contains(yamlText(name)))
            m_faults.append(yamlText(name));
        return std::max<qsizetype>(0, names.indexOf(yamlText(name)));
    };
    QStringList classes;
    std::ranges::transform(allErrorClasses, std::back_inserter(classes), errorClassKey);
    const QStringList kinds =
        u"harmless retried exit wrapper generic shape exception cause summary diagnostic verdict crash test fault"_s
            .split(u' ');
    const auto optionalPattern = [](const YAML::Node &node) {
        return node ? std::optional(errorPattern(yamlText(node))) : std::nullopt;
    };
    const auto neighbour = [&](const YAML::Node &node, bool isSubject) -> std::optional<ErrorRule::Neighbour> {
        if (!node)
            return std::nullopt;
        return ErrorRule::Neighbour{errorPattern(yamlText(node["match"])),
                                    optionalPattern(node["until"]),
                                    optionalPattern(node["after"]),
                                    node["within"].as<int>(8),
                                    node["lines"].as<int>(1),
                                    node["cause"].as<int>(isSubject ? 0 : 1),
                                    node["required"].as<bool>(false),
                                    node["shown"].as<bool>(!isSubject)};
    };

    const auto anyOf = [&](const char *key) {
        QStringList patterns;
        for (const YAML::Node &pattern : table[key])
            patterns.append(yamlText(pattern));
        return patterns.join(u'|');
    };
    m_prefixes = errorPattern(u"^\\s*((%1)\\s*)*"_s.arg(anyOf("prefixes")));
    m_relays = errorPattern(anyOf("relays"));
    for (const YAML::Node &row : table["commands"])
        m_commands.emplace_back(errorPattern(u"(?i)"_s + yamlText(row["match"])),
                                ErrorClass(position(classes, row["class"])));
    for (const YAML::Node &row : table["rules"]) {
        ErrorRule &rule = m_rules.emplace_back(ErrorRule{.name = yamlText(row["name"]),
                                                         .kind = ErrorRule::Kind(position(kinds, row["kind"])),
                                                         .pattern = errorPattern(yamlText(row["match"])),
                                                         .subject = neighbour(row["subject"], true),
                                                         .detail = neighbour(row["detail"], false),
                                                         .earlier = neighbour(row["earlier"], false),
                                                         .more = neighbour(row["more"], true),
                                                         .moreAbove = neighbour(row["more above"], true),
                                                         .namesAPart = row["part"].as<bool>(false),
                                                         .packageAbove = neighbour(row["package above"], true),
                                                         .packageBelow = neighbour(row["package below"], true),
                                                         .continued = optionalPattern(row["continued"])});
        if (row["class"])
            rule.errorClass = ErrorClass(position(classes, row["class"]));
        else if (rule.kind == ErrorRule::Kind::Test || rule.kind == ErrorRule::Kind::Verdict)
            rule.errorClass = ErrorClass::Test;
        if (row["overrides"])
            rule.overrides = ErrorRule::Overrides(1 + position({u"others"_s, u"all"_s}, row["overrides"]));
        m_unhinted[m_rules.size() - 1] = !row["hints"];
        for (const YAML::Node &hint : row["hints"])
            addHint(hint.as<std::string>());
    }
}

void ErrorRules::addHint(const std::string &text)
{
    if (text.size() < shortestHint || QString::fromStdString(text) != QString::fromStdString(text).toLower())
        return m_faults.append(QString::fromStdString(text));
    quint16 &bucket = m_buckets[bucketOf(text.data())];
    if (bucket == 0) {
        m_hints.emplace_back();
        bucket = quint16(m_hints.size());
    }
    std::vector<Hint> &hints = m_hints[bucket - 1];
    const auto known = std::ranges::find(hints, text, &Hint::text);
    (known == hints.end() ? hints.emplace_back(Hint{text}) : *known).rules.set(m_rules.size() - 1);
}

ErrorRules::Set ErrorRules::hintedIn(QByteArrayView line) const
{
    thread_local std::string folded;
    foldForHints(line, folded);
    const std::string_view text = folded;
    const quint16 *const buckets = m_buckets.data();
    Set found;
    for (size_t at = 0; at + shortestHint <= text.size(); ++at) {
        if (const quint16 bucket = buckets[bucketOf(text.data() + at)]; bucket > 0) {
            for (const Hint &hint : m_hints[bucket - 1]) {
                if (text.substr(at).starts_with(hint.text))
                    found |= hint.rules;
            }
        }
    }
    return found;
}

QString ErrorRules::withoutPrefixes(const QString &line) const
{
    return line.sliced(m_prefixes.match(line).capturedLength()).trimmed();
}

std::optional<ErrorClass> ErrorRules::classOfCommand(const QString &command) const
{
    const auto found = std::ranges::find_if(m_commands, [&](const auto &row) { return command.contains(row.first); });
    return found == m_commands.end() ? std::nullopt : std::optional(found->second);
}

} // namespace runboard
