#include "models/formats/coverage/coveragewords.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

/// A pattern in which "@" stands for a percentage, whose number it captures.
QRegularExpression figurePattern(QString pattern)
{
    return QRegularExpression(pattern.replace(u'@', uR"((?<![\d.])([+-]?\d{1,3}(?:\.\d{1,8})?)%)"_s),
                              QRegularExpression::CaseInsensitiveOption);
}

std::optional<Percent> percentIn(const QString &text, const QRegularExpression &pattern)
{
    const QRegularExpressionMatch match = pattern.match(text);
    return match.hasMatch() ? std::optional(Percent::of(match.captured(match.lastCapturedIndex()).toDouble()))
                            : std::nullopt;
}

std::optional<Coverage> coverageIn(const QString &text, const QRegularExpression &pattern)
{
    const std::optional<Percent> percent = percentIn(text, pattern);
    return percent && percent->units >= 0 && *percent <= Percent::of(100) ? std::optional(Coverage{*percent})
                                                                          : std::nullopt;
}

/// One column of the Coverage Diff block. A row that is zero on both sides is left out of it.
std::optional<Coverage> coverageInBlock(const QString &block, int column)
{
    static const QRegularExpression row(uR"(^[+\- ] ?(\w+) +(\?|[\d.]{1,12})%? +(\?|[\d.]{1,12}))"_s,
                                        QRegularExpression::MultilineOption);
    QHash<QString, QString> cells;
    for (const QRegularExpressionMatch &match : row.globalMatch(block))
        cells.insert(match.captured(1), match.captured(2 + column));
    bool isKnown = false;
    const double percent = cells.value(u"Coverage"_s).toDouble(&isKnown);
    const auto count = [&](const QString &label) { return cells.value(label).toLongLong(); };
    const CoverageCounts counts{count(u"Files"_s), count(u"Hits"_s), count(u"Misses"_s), count(u"Partials"_s)};
    if (!isKnown)
        return std::nullopt;
    return counts.lines() > 0 && counts.lines() == count(u"Lines"_s) ? Coverage::of(counts)
                                                                     : Coverage{Percent::of(percent)};
}

/// Without links' addresses and emphasis, which differ in every generation.
QString wordsOf(QString markdown)
{
    static const QRegularExpression decoration(uR"(\]\([^)\s]*\)|[\[*`])"_s);
    return markdown.remove(decoration);
}

void readCommentSentences(const QString &words, CoverageDiff &diff)
{
    static const QRegularExpression base = figurePattern(uR"((?:Base:|Comparison is base \(\w+\)) @)"_s);
    static const QRegularExpression head =
        figurePattern(uR"((?:Head:|compared to head \(\w+\)|Project coverage is) @)"_s);
    static const QRegularExpression patch = figurePattern(uR"((?:diff|Patch) coverage(?: is|:) @)"_s);
    static const QRegularExpression rise = figurePattern(uR"((?:will increase coverage by|coverage change:) @)"_s);
    static const QRegularExpression fall = figurePattern(uR"(will decrease coverage by @)"_s);
    if (!diff.base)
        diff.base = coverageIn(words, base);
    if (!diff.head)
        diff.head = coverageIn(words, head);
    diff.patch = coverageIn(words, patch);
    if (words.contains(u"All modified and coverable lines are covered")
        || words.contains(u"All modified lines are covered"))
        diff.patch = Coverage{Percent::of(100)};
    if (diff.base && diff.head)
        return;
    const std::optional<Percent> drop = percentIn(words, fall);
    diff.statedChange = drop ? Percent() - *drop : percentIn(words, rise);
    if (words.contains(u"will not change coverage"))
        diff.statedChange = Percent();
}

void readCommentWarnings(const QString &words, CoverageDiff &diff)
{
    static const QRegularExpression warning(
        uR"(Report is \d+ commits? behind head|No coverage uploaded for pull request base|Please upload report for BASE)"
        uR"(|Current head \w+ differs from pull request most recent head \w+|There is a different number of reports uploaded)"_s);
    for (const QRegularExpressionMatch &match : warning.globalMatch(words)) {
        diff.notes.append(Tr::tr("Codecov warns: “%1.”").arg(match.captured()));
        diff.statedIncomplete = diff.statedIncomplete || match.captured().contains(u"different number");
    }
    diff.notes.removeDuplicates();
}

} // namespace

bool isCodecovAuthor(const QString &login)
{
    static const QStringList logins{u"codecov"_s, u"codecov[bot]"_s, u"codecov-io"_s, u"codecov-commenter"_s};
    return logins.contains(login, Qt::CaseInsensitive);
}

std::optional<CoverageDiff> parseCodecovComment(const QString &comment)
{
    CoverageDiff diff{.source = CoverageSource::Comment};
    if (const qsizetype start = comment.indexOf(u"Coverage Diff"); start >= 0) {
        const QString block = comment.sliced(start).section(u"```"_s, 0, 0);
        diff.base = coverageInBlock(block, 0);
        diff.head = coverageInBlock(block, 1);
    }
    const QString words = wordsOf(comment);
    readCommentSentences(words, diff);
    readCommentWarnings(words, diff);

    static const QRegularExpression baseCommit(uR"((?:base \(|Last update )([0-9a-f]{7,40})\b)"_s);
    static const QRegularExpression headCommit(uR"((?:head \(|Last update \w+\.\.\.)([0-9a-f]{7,40})\b)"_s);
    diff.baseCommit = baseCommit.match(words).captured(1);
    diff.headCommit = headCommit.match(words).captured(1);
    return diff.head || diff.patch || diff.statedChange ? std::optional(diff) : std::nullopt;
}

std::optional<CoverageDiff> coverageInChecks(const std::vector<Check> &checks)
{
    static const QRegularExpression project(uR"(^(codecov/project(/default)?|(coverage/)?coveralls\b.*)$)"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    // What stands in brackets is a change or a target.
    static const QRegularExpression head = figurePattern(uR"((?<![(+-])(?<!target )@)"_s);
    static const QRegularExpression change = figurePattern(uR"(\(@\))"_s);

    CoverageDiff diff{.source = CoverageSource::Status};
    for (const Check &check : checks) {
        const QString &words = check.description;
        if (check.name == u"codecov/patch" || check.name == u"codecov/patch/default")
            diff.patch = coverageIn(words, head);
        if (diff.head || !check.name.contains(project))
            continue;
        diff.head = coverageIn(words, head);
        diff.statedChange = words.contains(u"the same", Qt::CaseInsensitive) ? Percent() : percentIn(words, change);
        if (diff.head && diff.statedChange)
            diff.base = Coverage{diff.head->percent - *diff.statedChange};
        if (diff.head)
            diff.notes = {Tr::tr("It is “%1”.").arg(check.name)};
    }
    return diff.head || diff.patch ? std::optional(diff) : std::nullopt;
}

bool judgesOwnDiff(const Check &check)
{
    return check.name.startsWith(u"codecov/patch");
}

} // namespace runboard
