#include "views/reports/markdown.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace runboard {

QString markdownText(const QString &text)
{
    static const QRegularExpression markup(uR"(([\\`*_\[\]|~$#]|^[-+=](?=\s|$)|(?<=^\d|^\d\d)[.)](?=\s)))"_s);
    // GitHub finds these after it has read the Markdown, so no backslash stops it. A word joiner, unseen, does.
    static const QRegularExpression autoLink(uR"(([@#](?=\w)|:(?=//|[a-z_+-]+:)|\bwww(?=\.)|\bGH(?=-\d)))"_s);
    return printable(text)
        .replace(autoLink, u"\\1\u2060"_s)
        .replace(u'&', u"&amp;"_s)
        .replace(u'<', u"&lt;"_s)
        .replace(u'>', u"&gt;"_s)
        .replace(markup, u"\\\\1"_s);
}

QStringList markdownTable(const QList<QStringList> &rows, qsizetype firstNumber)
{
    QStringList lines;
    for (QStringList row : rows) {
        std::ranges::transform(row, row.begin(), markdownText);
        lines.append(u"| %1 |"_s.arg(row.join(u" | ")));
    }
    QString rule = u"|"_s;
    for (qsizetype column = 0; column < rows.first().size(); ++column)
        rule += column < firstNumber ? u"---|" : u"--:|";
    lines.insert(1, rule);
    return lines;
}

} // namespace runboard
