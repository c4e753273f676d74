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

void FailureSet::setEnding(const QStringList &lines)
{
    // What a passing test more, or a slower machine, changes.
    static const QRegularExpression varying(
        uR"(\S*://\S*|<\w+>( min\b)?|\w*\d\w*( (passed|skipped|flaky|pending|todo|warnings?|deselected|executed|from cache|up-to-date)\b)?)"_s);
    static const QRegularExpression word(uR"(\p{L}{2,})"_s);
    QStringList wordings;
    for (const QString &line : lines) {
        QString wording;
        for (const QRegularExpressionMatch &match : word.globalMatch(masked(line).replace(varying, u" "_s)))
            wording += match.captured() + u' ';
        if (!wording.isEmpty())
            wordings.append(wording);
    }
    wordings.removeDuplicates();
    wordings.sort();
    m_ending = wordings.isEmpty() ? QString() : shortDigest(wordings.join(u'\n'));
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
    // What is compared in an assertion is a value, though it looks like an id or a time.
    static const QRegularExpression operand(
        uR"((?:\bassert |[=!]= |\b(?:[Ee]xpected|Received|was|got|want):? ?<?)(-?\d{7,9}\b|["']\d[\w:. ]{1,9}["']))"_s);
    for (const QRegularExpressionMatch &match : operand.globalMatch(traits.text))
        error.numbers += u' ' + match.captured(1).remove(u' ');
}

} // namespace runboard
