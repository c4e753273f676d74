#include "models/formats/secrets.h"

#include <QFile>
#include <QRegularExpression>
#include <QUrl>
#include <QtEndian>
#include <mutex>
#include <yaml-cpp/yaml.h>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

constexpr auto secretMask = QLatin1StringView("***");
/// Masking anything shorter would take ordinary words out of logs.
constexpr qsizetype shortestOwnSecret = 8;
/// An encrypted key has two headers and a blank line before its body.
constexpr int mostLinesWithoutBody = 4;

struct SecretRule
{
    QRegularExpression match;
    /// For a secret of several lines, of which `match` finds only the start.
    std::optional<QRegularExpression> body;
    QString until;
};

/// A pattern costs a hundred times as much as a look at a table, so a rule is tried only on lines that have its hint.
class SecretRules
{
public:
    using Set = quint32;

    static const SecretRules &instance()
    {
        static const SecretRules rules;
        return rules;
    }

    const std::vector<SecretRule> &all() const { return m_rules; }

    Set hintedIn(QByteArrayView line) const
    {
        Set hinted = 0;
        for (qsizetype start = 0; start + 4 <= line.size(); ++start)
            hinted |= m_hints[bucketOf(line.data() + start)];
        return hinted;
    }

private:
    static constexpr int bucketBits = 16;

    /// Of four bytes, in any letter case.
    static size_t bucketOf(const char *bytes)
    {
        return ((qFromUnaligned<quint32>(bytes) | 0x20202020U) * 2654435761U) >> (32 - bucketBits);
    }

    SecretRules()
        : m_hints(size_t(1) << bucketBits)
    {
        QFile file(u":/rules/secrets.yml"_s);
        const YAML::Node table = YAML::Load(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
        const auto textOf = [](const YAML::Node &node) { return QString::fromStdString(node.as<std::string>("")); };

        QString parts;
        for (const auto &part : table["parts"])
            parts += u"(?<%1>%2)"_s.arg(textOf(part.first), textOf(part.second));
        for (const YAML::Node &row : table["rules"]) {
            for (const YAML::Node &hint : row["hints"])
                addHint(textOf(hint).toLatin1());
            SecretRule &rule = m_rules.emplace_back();
            rule.match.setPattern(u"(?(DEFINE)%1)%2"_s.arg(parts, textOf(row["match"])));
            rule.until = textOf(row["until"]);
            if (row["body"])
                rule.body.emplace(textOf(row["body"]));
        }
    }

    /// For the rule that comes next.
    void addHint(QByteArray hint)
    {
        const qsizetype wildcard = hint.indexOf('?');
        for (char letter = 'a'; letter <= 'z'; ++letter) {
            if (wildcard >= 0)
                hint[wildcard] = letter;
            m_hints[bucketOf(hint.constData())] |= Set(1) << m_rules.size();
        }
    }

    std::vector<SecretRule> m_rules;
    std::vector<Set> m_hints;
};

/// Takes a text line by line. Lines are Latin-1 here, so that bytes that are no UTF-8 stay as they are.
class LineMasker
{
public:
    /// Absent if there is nothing to mask.
    std::optional<QByteArray> masked(QByteArrayView bytes)
    {
        const SecretRules::Set hinted = m_rules.hintedIn(bytes);
        if (hinted == 0 && !m_open)
            return std::nullopt;

        const QString original = QString::fromLatin1(bytes);
        QString line = original;
        if (m_open)
            maskBody(line, 0);
        for (size_t index = 0; index < m_rules.all().size(); ++index) {
            if ((hinted >> index & 1U) != 0)
                apply(m_rules.all()[index], line);
        }
        return line == original ? std::nullopt : std::optional(line.toLatin1());
    }

private:
    static QString withMatchesMasked(const QString &text, const QRegularExpression &pattern)
    {
        QString result;
        qsizetype done = 0;
        for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
            result.append(QStringView(text).sliced(done, match.capturedStart() - done)).append(secretMask);
            done = match.capturedEnd();
        }
        return done == 0 ? text : result.append(QStringView(text).sliced(done));
    }

    void apply(const SecretRule &rule, QString &line)
    {
        if (!rule.body) {
            line = withMatchesMasked(line, rule.match);
        } else if (const QRegularExpressionMatch start = rule.match.match(line); start.hasMatch()) {
            m_open = &rule;
            m_linesWithoutBody = 0;
            maskBody(line, start.capturedEnd());
        }
    }

    void maskBody(QString &line, qsizetype from)
    {
        const qsizetype end = line.lastIndexOf(m_open->until);
        const QString body = line.sliced(from, (end < from ? line.size() : end) - from);
        const QString masked = withMatchesMasked(body, *m_open->body);
        line.replace(from, body.size(), masked);
        m_linesWithoutBody = masked.contains(secretMask) ? 0 : m_linesWithoutBody + 1;
        if (end >= from || m_linesWithoutBody > mostLinesWithoutBody)
            m_open = nullptr;
    }

    const SecretRules &m_rules = SecretRules::instance();
    /// The rule whose secret goes on in the next line.
    const SecretRule *m_open = nullptr;
    int m_linesWithoutBody = 0;
};

class OwnSecrets
{
public:
    static OwnSecrets &instance()
    {
        static OwnSecrets secrets;
        return secrets;
    }

    void add(const QByteArray &secret)
    {
        const std::scoped_lock lock(m_mutex);
        if (secret.size() < shortestOwnSecret || m_secrets.contains(secret))
            return;
        m_secrets.append(secret);
        // One may be part of another.
        std::ranges::sort(m_secrets, std::greater(), &QByteArray::size);
    }

    QByteArrayList all() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_secrets;
    }

private:
    mutable std::mutex m_mutex;
    QByteArrayList m_secrets;
};

} // namespace

QByteArray withoutSecrets(QByteArray text)
{
    for (const QByteArray &secret : OwnSecrets::instance().all()) {
        if (text.contains(secret))
            text.replace(secret, QByteArrayView(secretMask));
    }

    LineMasker masker;
    QByteArray result;
    qsizetype copied = 0;
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype lineBreak = text.indexOf('\n', start);
        const qsizetype end = lineBreak < 0 ? text.size() : lineBreak;
        if (const std::optional<QByteArray> line = masker.masked(QByteArrayView(text).sliced(start, end - start))) {
            result.append(QByteArrayView(text).sliced(copied, start - copied)).append(*line);
            copied = end;
        }
        start = end + 1;
    }
    if (copied == 0)
        return text;
    result.append(QByteArrayView(text).sliced(copied));
    return result;
}

QString withoutSecrets(const QString &text)
{
    return text.isEmpty() ? text : QString::fromUtf8(withoutSecrets(text.toUtf8()));
}

void addOwnSecret(const QByteArray &secret)
{
    const QByteArray whole = secret.trimmed();
    // Jenkins' is "user:token", and an address may be printed without its scheme.
    for (const QByteArray &form : {whole, whole.sliced(whole.indexOf(':') + 1)}) {
        OwnSecrets::instance().add(form);
        OwnSecrets::instance().add(form.toPercentEncoding());
    }
}

} // namespace runboard
