#include "models/topics/jobs/verdicttext.h"

#include "models/analysis/matrix/axisvocabulary.h"
#include "models/domain/base/text.h"

namespace runboard {

namespace {

QString valueWords(const QString &axis, const QString &value)
{
    if (value.isEmpty())
        return isUnnamedAxis(axis) ? Tr::tr("plain") : Tr::tr("no-%1").arg(axis);
    if (axis == shardAxis)
        return Tr::tr("shard %1").arg(value);
    // "17" and "true" mean little without their axis, if it has a name.
    const bool isBare = value.front().isDigit()
        || QStringList{u"true"_s, u"false"_s, u"on"_s, u"off"_s}.contains(value, Qt::CaseInsensitive);
    return isBare && !isUnnamedAxis(axis) && !axis.startsWith(u"version") ? axis + u'=' + value : value;
}

QString patternWords(const Verdict::Pattern &pattern)
{
    QStringList words;
    Leaves values = pattern.values;
    std::ranges::stable_partition(values, [](const auto &leaf) { return leaf.first != shardAxis; });
    for (const auto &[axis, value] : std::as_const(values))
        words.append(valueWords(axis, value));
    return words.isEmpty() ? pattern.matrix : words.join(u' ');
}

QString sparedWords(const Verdict &verdict)
{
    return valueWords(verdict.patterns.front().values.first().first, verdict.spared);
}

/// Those of the first pattern, or of all that share its axis.
QString leadingWords(const Verdict &verdict)
{
    if (!verdict.isOfOneAxis())
        return patternWords(verdict.patterns.front());
    QStringList words;
    std::ranges::transform(verdict.patterns, std::back_inserter(words), patternWords);
    return listOf(words, 4);
}

bool hasSecondPattern(const Verdict &verdict)
{
    return verdict.patterns.size() > 1 && !verdict.isOfOneAxis();
}

QString inItsMatrix(const QString &text, const Verdict &verdict, const Verdict::Pattern &pattern)
{
    return verdict.needsMatrixName && !pattern.values.isEmpty() ? Tr::tr("%1 in %2").arg(text, pattern.matrix) : text;
}

} // namespace

QString verdictSentence(const Verdict &verdict)
{
    const std::vector<Verdict::Pattern> &patterns = verdict.patterns;
    if (verdict.everythingFails)
        return Tr::tr("Everything fails (%1 of %1)").arg(numberText(verdict.unexplained.size()));
    if (patterns.empty())
        return {};
    if (!verdict.spared.isEmpty())
        return Tr::tr("%1 (%2 of %3)")
            .arg(inItsMatrix(Tr::tr("All but %1 fail").arg(sparedWords(verdict)), verdict, patterns.front()),
                 numberText(verdict.explained()), numberText(verdict.explained() + verdict.passing));

    const bool namesMatrixLast = hasSecondPattern(verdict) && patterns.back().matrix == patterns.front().matrix;
    const QString first = Tr::tr("Every %1 job fails").arg(leadingWords(verdict));
    QString text = Tr::tr("%1 (%2 of %2)")
                       .arg(namesMatrixLast ? first : inItsMatrix(first, verdict, patterns.front()),
                            numberText(hasSecondPattern(verdict) ? patterns.front().jobs.size() : verdict.explained()));
    if (hasSecondPattern(verdict)) {
        const QString second = Tr::tr("every %1 job").arg(patternWords(patterns.back()));
        text = Tr::tr("%1, and so does %2 (%3 of %3)")
                   .arg(text, inItsMatrix(second, verdict, patterns.back()), numberText(patterns.back().jobs.size()));
    }
    if (verdict.passing == 0)
        return text;
    return (verdict.unexplained.isEmpty() ? Tr::tr("%1; the other %n pass", nullptr, verdict.passing)
                                          : Tr::tr("%1; %n others pass", nullptr, verdict.passing))
        .arg(text);
}

QString verdictSubject(const Verdict &verdict)
{
    if (verdict.everythingFails)
        return Tr::tr("every job");
    if (!verdict.spared.isEmpty())
        return Tr::tr("all but %1").arg(sparedWords(verdict));
    return hasSecondPattern(verdict)
        ? Tr::tr("every %1 and every %2 job").arg(leadingWords(verdict), patternWords(verdict.patterns.back()))
        : Tr::tr("every %1 job").arg(leadingWords(verdict));
}

QString verdictRemainder(const Verdict &verdict)
{
    if (verdict.patterns.empty() || verdict.unexplained.isEmpty())
        return {};
    return verdict.hasPattern()
        ? Tr::tr("Also failing: %1.").arg(listOf(verdict.unexplained, 2))
        : Tr::tr("Among them: %1.").arg(inItsMatrix(verdictSubject(verdict), verdict, verdict.patterns.front()));
}

} // namespace runboard
