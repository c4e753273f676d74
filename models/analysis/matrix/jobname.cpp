#include "models/analysis/matrix/jobname.h"

#include "models/analysis/matrix/axisvocabulary.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

/// Where the brackets open that end the text, or that a cut left open.
std::optional<qsizetype> startOfValues(const QString &text)
{
    int depth = 0;
    std::optional<qsizetype> opening;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == u'(' && depth++ == 0)
            opening = at;
        else if (text[at] == u')')
            depth = std::max(0, depth - 1);
    }
    const bool endsThere = depth == 0 ? text.endsWith(u')') : text.endsWith(u"...");
    return endsThere && opening > 0 && text[*opening - 1] == u' ' ? opening : std::nullopt;
}

} // namespace

QStringList splitOutsideBrackets(const QString &text, QStringView separator)
{
    QStringList parts;
    int depth = 0;
    qsizetype start = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == u'(') {
            ++depth;
        } else if (text[at] == u')') {
            depth = std::max(0, depth - 1);
        } else if (depth == 0 && at >= start && QStringView(text).sliced(at).startsWith(separator)) {
            parts.append(text.sliced(start, at - start));
            start = at + separator.size();
        }
    }
    parts.append(text.sliced(start));
    return parts;
}

JobName splitJobName(const QString &name)
{
    JobName parsed;
    for (const QString &part : splitOutsideBrackets(name.simplified(), u" / ")) {
        if (const qsizetype list = part.indexOf(u": ["); list > 0 && part.endsWith(u']')) {
            parsed.bases.append(part.first(list));
            parsed.values += splitOutsideBrackets(part.sliced(list + 3).chopped(1), u", ");
            continue;
        }
        const std::optional<qsizetype> start = startOfValues(part);
        parsed.bases.append(start ? part.first(*start).trimmed() : part);
        if (!start)
            continue;
        const QString inside = part.sliced(*start + 1).chopped(part.endsWith(u')') ? 1 : 0);
        for (const QString &value : splitOutsideBrackets(inside, inside.contains(u", ") ? u", " : u" / "))
            parsed.values.append(value.trimmed());
    }
    return parsed;
}

bool isWholeNumber(const QString &value)
{
    return !value.isEmpty() && std::ranges::all_of(value, [](QChar each) { return each.isDigit(); });
}

bool isUnexpanded(const QString &name)
{
    return name.contains(u"${{");
}

QStringList wordsOfJobName(const QString &name)
{
    static const QRegularExpression word(
        uR"((x86[_-]64|clang-cl|[^\s_/,:|()\[\]-]+)(-(\d[^\s_/,:|()\[\]-]*|latest))*)"_s);
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(name)) {
        const QString text = match.captured();
        // "Python 3.12" is one value.
        if (!words.isEmpty() && text.front().isDigit() && !words.last().back().isDigit()
            && !axisKindOf(words.last() + u' ' + text).isEmpty())
            words.last() += u' ' + text;
        else
            words.append(text);
    }
    return words;
}

bool standsFor(const QString &skippedName, const QString &jobName)
{
    if (isUnexpanded(skippedName))
        return jobName.startsWith(skippedName.section(u"${{"_s, 0, 0));
    const QStringView rest =
        jobName.startsWith(skippedName) ? QStringView(jobName).sliced(skippedName.size()) : QStringView();
    return rest.startsWith(u" (") || rest.startsWith(u" / ");
}

} // namespace runboard
