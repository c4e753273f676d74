#include "models/topics/output/markdown.h"

#include "models/domain/base/text.h"
#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace runboard {

namespace {

QString escapedMarkup(QString text)
{
    // An underscore inside a word is no markup, and the names of tests are full of them.
    static const QRegularExpression markup(
        uR"(([\\`*\[\]|~$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^#|#$|^[-+=](?=\s|$)|(?<=^\d|^\d\d)[.)](?=\s)))"_s);
    return text.replace(u'&', u"&amp;"_s).replace(u'<', u"&lt;"_s).replace(u'>', u"&gt;"_s).replace(markup, u"\\\\1"_s);
}

QString backticksAround(const QString &text, qsizetype fewest)
{
    qsizetype run = 0;
    for (const QChar character : text) {
        run = character == u'`' ? run + 1 : 0;
        fewest = std::max(fewest, run + 1);
    }
    return {fewest, u'`'};
}

} // namespace

QString withoutMentions(const QString &text)
{
    // GitHub finds these after it has read the Markdown, so no backslash stops it.
    static const QRegularExpression autoLink(uR"(([@#](?=\w)|:(?=//|[a-z_+-]+:)|\bwww(?=\.)|\bGH(?=-\d)))"_s);
    return printable(text).replace(autoLink, u"\\1\u2060"_s);
}

QString markdownText(const QString &text)
{
    // What GitHub would link or replace is safe as code, and is copied from there as it is.
    static const QRegularExpression linked(
        uR"((?:[@#]\w+(?:[-/]\w+)*|\w*://[^\s`|<>]*|\bwww\.[\w./-]*|\bGH-\d+|(?<![\w:]):[a-z_+-]+:)+)"_s);
    const QString line = printable(text);
    QString markdown;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : linked.globalMatch(line)) {
        markdown += escapedMarkup(line.sliced(done, match.capturedStart() - done)) + u'`' + match.captured() + u'`';
        done = match.capturedEnd();
    }
    return markdown + escapedMarkup(line.sliced(done));
}

QString markdownCode(const QString &text)
{
    const QString line = printable(text);
    const QString ticks = backticksAround(line, 1);
    return ticks.size() > 1 ? u"%1 %2 %1"_s.arg(ticks, line) : ticks + line + ticks;
}

QString markdownBlock(const QStringList &lines, const QString &language)
{
    const QString text = printableLines(lines.join(u'\n')).join(u'\n');
    const QString fence = backticksAround(text, 3);
    return fence + language + u'\n' + text + u'\n' + fence;
}

QString markdownLink(const Anchor &anchor)
{
    return anchor.url.isEmpty()
        ? markdownText(anchor.text)
        : u"[%1](%2)"_s.arg(anchor.text.contains(u'@') ? markdownText(anchor.text)
                                                       : escapedMarkup(u' ' + printable(anchor.text)).sliced(1),
                            anchor.url);
}

QString markdownLinks(const QList<Anchor> &anchors)
{
    QStringList links;
    for (const Anchor &anchor : anchors) {
        if (!anchor.url.isEmpty())
            links.append(markdownLink(anchor));
    }
    return dotted(links);
}

QStringList tableOfMarkdown(const QList<QStringList> &rows, qsizetype firstNumber)
{
    QStringList lines;
    for (const QStringList &row : rows)
        lines.append(u"| %1 |"_s.arg(row.join(u" | ")));
    QString rule = u"|"_s;
    for (qsizetype column = 0; column < rows.first().size(); ++column)
        rule += column < firstNumber ? u"---|" : u"--:|";
    lines.insert(1, rule);
    return lines;
}

QStringList markdownTable(QList<QStringList> rows, qsizetype firstNumber)
{
    for (QStringList &row : rows)
        std::ranges::transform(row, row.begin(), markdownText);
    return tableOfMarkdown(rows, firstNumber);
}

} // namespace runboard
