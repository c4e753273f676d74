#include "models/formats/nametemplate.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

bool isTruthy(const QString &value)
{
    return !value.isEmpty() && value != u"false" && value != u"0";
}

struct TemplateFiller
{
    QString operand(const QString &source)
    {
        static const QRegularExpression path(uR"(\A[a-z_][\w-]*(\.[\w-]+|\[\d+\])+\z)"_s);
        static const QRegularExpression quotedKey(uR"(\['([^']+)'\])"_s);
        static const QRegularExpression literal(uR"(\A(?|'((?:[^']|'')*)'|(true|false|[\d.]+)|null())\z)"_s);
        if (const auto match = literal.match(source); match.hasMatch())
            return match.captured(1).replace(u"''"_s, u"'"_s);
        const QString name = source.toLower().replace(quotedKey, u".\\1"_s);
        if (!path.match(name).hasMatch())
            return unknownText;
        return values.value(name, knownRoots.contains(name.section(u'.', 0, 0)) ? QString() : QString(unknownText));
    }

    /// `level` goes through the operators, the loosest first.
    QString evaluate(const QString &source, int level = 0)
    {
        static const std::array operators{u"||"_s, u"&&"_s, u"=="_s, u"!="_s};
        if (level == int(operators.size()))
            return operand(source.trimmed());
        const QString &symbol = operators.at(size_t(level));
        const QStringList parts = source.split(symbol);
        QString value = evaluate(parts.first(), level + 1);
        for (const QString &part : parts.sliced(1)) {
            if (value.contains(unknownText) || (level == 0 && isTruthy(value)) || (level == 1 && !isTruthy(value)))
                break;
            const QString next = evaluate(part, level + 1);
            const bool holds = (value.compare(next, Qt::CaseInsensitive) == 0) == (symbol == u"==");
            value = level < 2 || next.contains(unknownText) ? next : holds ? u"true"_s : u"false"_s;
        }
        return value;
    }

    const QHash<QString, QString> &values;
    const QStringList &knownRoots;
};

} // namespace

FilledTemplate fillTemplate(const QString &text, const QHash<QString, QString> &values, const QStringList &knownRoots)
{
    static const QRegularExpression expression(uR"(\$\{\{(.*?)\}\})"_s, QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression matrixPath(uR"(\bmatrix(\.[\w-]+|\[\d+\]|\['[^']+'\])*)"_s);
    static const QRegularExpression literals(u"'[^']*'"_s);
    TemplateFiller filler{values, knownRoots};
    FilledTemplate filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : expression.globalMatch(text)) {
        const QString source = match.captured(1);
        filled.text += text.sliced(done, match.capturedStart() - done);
        filled.text += QString(source).remove(literals).contains(u'(') ? QString(unknownText) : filler.evaluate(source);
        done = match.capturedEnd();
        for (const QRegularExpressionMatch &path : matrixPath.globalMatch(source.toLower()))
            filled.paths.append(path.captured().replace(u"['"_s, u"."_s).remove(u"']"_s));
    }
    filled.text += text.sliced(done);
    return filled;
}

} // namespace runboard
