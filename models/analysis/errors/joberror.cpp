#include "models/analysis/errors/joberror.h"

#include "models/analysis/messages/message.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/text.h"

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

QString errorKey(const QString &test, const QString &path, const QString &cause)
{
    // The folders differ from one system and checkout to the next.
    const QString subject = test.isEmpty() ? masked(path).section(u'/', -1) : masked(testKey(test));
    static const QRegularExpression level(u"^(fatal )?error: "_s, QRegularExpression::CaseInsensitiveOption);
    const QString text = subject + u'\n' + withoutCounts(masked(cause).remove(level));
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).first(8).toHex());
}

} // namespace runboard
