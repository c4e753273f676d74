#include "models/analysis/errors/joberror.h"

#include "models/analysis/messages/message.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"

#include "models/analysis/errors/testnames.h"
#include <QCryptographicHash>
#include <QRegularExpression>

namespace runboard {

QString errorClassKey(ErrorClass errorClass)
{
    constexpr std::array keys{"build", "test", "lint", "dependency", "infrastructure", "timeout", "other"};
    return QString::fromLatin1(keys.at(size_t(errorClass)));
}

QString JobError::headline() const
{
    if (!annotation.fromLog && test.isEmpty())
        return headlineOf(annotation);
    if (test.isEmpty())
        return headlineOf({.message = cause, .path = annotation.path, .line = annotation.line});
    return printable(cause.contains(test) ? cause : cause.isEmpty() ? test : test + u": "_s + cause);
}

namespace {

QString shortDigest(const QString &text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).first(8).toHex());
}

QString withoutLevel(const QString &cause)
{
    static const QRegularExpression level(u"^(fatal )?error: "_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression set(uR"(\{\K[^{}:]+,[^{}:]+(?=\}))"_s);
    QString text = masked(cause).remove(level);
    // A set is printed in any order.
    for (const QRegularExpressionMatch &match : set.globalMatch(QString(text))) {
        QStringList items = match.captured().split(u", "_s);
        items.sort();
        text.replace(match.capturedStart(), match.capturedLength(), items.join(u", "_s));
    }
    return text;
}

QString keyOfParts(const QString &subject, const QString &words, const QString &statuses = {})
{
    return shortDigest(subject + u'\n' + words + (statuses.isEmpty() ? QString() : u'\n' + statuses));
}

} // namespace

bool FailureSet::isRecognised() const
{
    return std::ranges::any_of(m_failures, [](const JobError &each) { return each.isSeparate && each.namesACause(); });
}

void FailureSet::add(JobError failure)
{
    if (m_failures.size() == mostFailures)
        return addGap(Gap::Kind::TooManyFailures);
    m_failures.append(std::move(failure));
}

std::optional<StrayLine> StrayLine::of(const QString &line)
{
    // What a passing test more, a slower machine, a moved line or another order of a parallel build changes.
    static const QRegularExpression varying(
        uR"(^(\[ *\d+(%|/\d+)\]|Compiling \S+ v\d|Checking \S+ v\d|> Task :|npm notice|warning: build failed, waiting|\S+ \*\*\* Waiting for unfinished).*|^#\d+ |^>? *\d+ +\||\S*://\S*|(\b\d+:)?<\w+>|\b\d+:\d\d\b|\d+ (passed|skipped|flaky|pending|todo|total|warnings?|deselected|executed|from cache|up-to-date|actionable tasks?)\b)"_s);
    static const QRegularExpression word(uR"(\p{L}\w*)"_s);
    const auto [rest, numbers] = wordsAndNumbersOf(masked(line).replace(varying, u" "_s));
    QString words;
    for (const QRegularExpressionMatch &match : word.globalMatch(QString(rest).remove(u"<n>"_s)))
        words += match.captured() + u' ';
    static const QRegularExpression value(uR"(^[-+]? *[\d.]+,?$)"_s);
    if (words.isEmpty() && !line.contains(value))
        return std::nullopt;
    return StrayLine{shortened(line, 120), shortDigest(words), numbers};
}

QString errorKey(const QString &test, const QString &path, const QString &cause)
{
    const QString text = withoutLevel(cause);
    return keyOfParts(test.isEmpty() ? lastingPath(path) : testKey(test), withoutCounts(text), statusesIn(text));
}

void identify(JobError &error, const ErrorTraits &traits)
{
    const QString cause = withoutLevel(traits.cause);
    const QString words = withoutCounts(cause);
    const QString subject = traits.test.isEmpty() ? lastingPath(traits.path) : testKey(traits.test);
    error.key = keyOfParts(subject, words, statusesIn(cause));
    if (!error.test.isEmpty())
        error.markKey = testKey(traits.ownName.isEmpty() ? error.test : traits.ownName);
    else
        error.markKey = keyOfParts(masked(traits.path).section(u'/', -1), words);

    const auto [wording, numbers] = wordsAndNumbersOf(traits.text == traits.cause ? cause : withoutLevel(traits.text));
    error.wording = shortDigest(wording);
    error.numbers = numbers;
    // What is compared in an assertion is a value, though it looks like an id, a time or a size.
    static const QRegularExpression operand(
        uR"((?:\bassert |[ =!]= |\b(?:[Ee]xpected|Received|is|was|got|want):? ?<?)(-?\d{7,9}\b|["']\d[\w:. ]{1,9}["']|0x[\da-fA-F]{6,8}\b|\d[\d.]* ?(?:[kKMG]i?B|[nuµm]?s|m|h)\b))"_s);
    for (const QRegularExpressionMatch &match : operand.globalMatch(traits.text))
        error.numbers += u' ' + match.captured(1).remove(u' ');
}

} // namespace runboard
