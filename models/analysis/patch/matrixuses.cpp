#include "models/analysis/patch/matrixuses.h"

#include <QRegularExpression>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

/// GitHub compares texts in any letter case.
bool comparisonHolds(const QString &function, const QString &value, const QString &literal)
{
    if (function == u"startswith")
        return value.startsWith(literal, Qt::CaseInsensitive);
    if (function == u"endswith")
        return value.endsWith(literal, Qt::CaseInsensitive);
    if (function == u"contains")
        return value.contains(literal, Qt::CaseInsensitive);
    return value.compare(literal, Qt::CaseInsensitive) == 0;
}

MatrixUse matrixUseInExpression(QString expression, const MatrixChange &change)
{
    const QString value = uR"((?<![\w.])matrix\.%1(?![\w.-]))"_s.arg(QRegularExpression::escape(change.key));
    if (expression.trimmed().compare(u"matrix."_s + change.key, Qt::CaseInsensitive) == 0)
        return MatrixUse::Inserted;

    const QRegularExpression comparison(
        uR"((?|(startsWith|endsWith|contains)\(\s*%1\s*,\s*'([^']*)'\s*\)|(?<!!)%1\s*([=!]=)\s*'([^']*)'(?!')|()(?<!')'([^']*)'\s*[=!]=\s*%1))"_s
            .arg(value),
        QRegularExpression::CaseInsensitiveOption);
    for (const QRegularExpressionMatch &match : comparison.globalMatch(expression)) {
        const QString function = match.captured(1).toLower();
        if (comparisonHolds(function, change.from, match.captured(2))
            != comparisonHolds(function, change.to, match.captured(2)))
            return MatrixUse::Affected;
    }

    // What is left may read the value in a way that is not known here, or read an object around it.
    static const QRegularExpression reference(uR"((?<![\w.'-])matrix((?:\.[\w-]+)*))"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    const QString own = u'.' + change.key + u'.';
    for (const QRegularExpressionMatch &match : reference.globalMatch(expression.remove(comparison))) {
        if (own.startsWith(match.captured(1) + u'.', Qt::CaseInsensitive))
            return MatrixUse::Affected;
    }
    return MatrixUse::Unaffected;
}

} // namespace

MatrixUse matrixUseIn(const QString &text, bool isCondition, const MatrixChange &change)
{
    if (!text.contains(u"matrix", Qt::CaseInsensitive))
        return MatrixUse::Unaffected;
    if (isCondition && !text.contains(u"${{"))
        return matrixUseInExpression(text, change);

    static const QRegularExpression expression(uR"(\$\{\{(.*?)\}\})"_s, QRegularExpression::DotMatchesEverythingOption);
    MatrixUse worst = MatrixUse::Unaffected;
    for (const QRegularExpressionMatch &match : expression.globalMatch(text))
        worst = std::max(worst, matrixUseInExpression(match.captured(1), change));
    return worst;
}

} // namespace runboard
