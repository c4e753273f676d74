#include "models/analysis/errors/testnames.h"

#include "models/domain/base/text.h"

#include "models/analysis/errors/joberror.h"
#include <QRegularExpression>

namespace runboard {

namespace {

/// unittest and Surefire write "f (module.T)" and "f(com.example.T)".
QString withClassFirst(const QString &name)
{
    static const QRegularExpression classLast(uR"(^(\w+(?:\[.*\])?)(?: \(|\((?=\w+\.|\w+Tests?\)))([\w$.]+)\)$)"_s);
    const QRegularExpressionMatch match = name.endsWith(u')') ? classLast.match(name) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return name;
    const QString own = u'.' + match.captured(1);
    return match.capturedView(2).endsWith(own) ? match.captured(2) : match.captured(2) + own;
}

} // namespace

QString lastingTestName(const QString &name)
{
    static const QRegularExpression varying(
        uR"((?<=\w)@(?=[a-f]*\d)[0-9a-f]{6,8}\b| at 0x[0-9a-fA-F]{6,}|(?<=\.[jt]s|\.[jt]sx|\.[cm][jt]s):\d+:\d+| \(retry #\d+\)|^\d+ +(?=\[.*\] › |\S+\.[cm]?[jt]sx?:\d))"_s);
    const bool mayVary = name.contains(u'@') || name.contains(u"0x") || name.contains(u'›');
    return mayVary ? QString(name).remove(varying) : name;
}

QString testKey(const QString &name)
{
    QString text = withClassFirst(lastingTestName(name.trimmed())).replace(u".py::"_s, u"."_s);
    if (text.endsWith(u".py") || text.endsWith(u"()"))
        text.chop(text.endsWith(u')') ? 2 : 3);
    QString key;
    key.reserve(text.size());
    for (int depth = 0; const QChar character : std::as_const(text)) {
        switch (character.unicode()) {
        case u'(':
        case u'[':
            ++depth;
            break;
        case u')':
        case u']':
            depth = std::max(0, depth - 1);
            break;
        case u'.':
        case u':':
        case u'/':
        case u'\\':
        case u'#':
        case u'$':
        case u' ':
        case u'>':
        case u'›':
            if (depth > 0)
                break;
            if (!key.isEmpty() && key.back() != u'.')
                key += u'.';
            continue;
        default:
            break;
        }
        key += character;
    }
    return key;
}

bool areKeysOfOneTest(QStringView one, QStringView other)
{
    if (one.size() < other.size())
        std::swap(one, other);
    return one.endsWith(other) && (one.size() == other.size() || one[one.size() - other.size() - 1] == u'.');
}

std::pair<QString, QString> splitTestName(const QString &name)
{
    static const QRegularExpression lastJoint(uR"(^([^\[(]+)(?:::| › | > )(.+))"_s);
    const QRegularExpressionMatch match = lastJoint.match(name);
    return match.hasMatch() ? std::pair(match.captured(1), match.captured(2)) : std::pair(QString(), name);
}

QString fileOfTest(const QString &name)
{
    return name.section(u"::"_s, 0, 0).section(packageSeparator.toString(), 0, 0);
}

QString causeInTestMessage(const QString &message)
{
    static const QRegularExpression place(uR"(^\S+[:(]\d+\)?:?( Failure)?$|^Traceback|^Failed$)"_s);
    constexpr qsizetype longestCause = 300;
    QString cause;
    for (const QStringView line : QStringView(message).tokenize(u'\n')) {
        const QString text = printable(line.left(longestCause).toString()).simplified();
        if (text.isEmpty() || text.contains(place))
            continue;
        cause = sentences({cause, text});
        if (!text.endsWith(u':'))
            break;
    }
    return shortened(cause, longestCause);
}

} // namespace runboard
