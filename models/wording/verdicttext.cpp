#include "models/wording/verdicttext.h"

#include "models/domain/text.h"

namespace runboard {

namespace {

QString patternWords(const Verdict::Pattern &pattern)
{
    QStringList words;
    for (const auto &[axis, value] : pattern.values) {
        // "17" and "true" mean nothing without their axis.
        const bool isBare = !value.isEmpty()
            && (value.front().isDigit()
                || QStringList{u"true"_s, u"false"_s, u"on"_s, u"off"_s}.contains(value, Qt::CaseInsensitive));
        words.append(value.isEmpty() ? Tr::tr("no-%1").arg(axis) : isBare ? axis + u'=' + value : value);
    }
    return words.isEmpty() ? pattern.matrix : words.join(u' ');
}

} // namespace

QString verdictSentence(const Verdict &verdict)
{
    const auto &[patterns, unexplained, passing, everythingFails, leavesSomeOut] = verdict;
    if (everythingFails)
        return Tr::tr("Everything fails (%1 of %1)").arg(numberText(unexplained.size()));
    if (patterns.empty())
        return {};
    const auto count = [](const Verdict::Pattern &pattern) { return numberText(pattern.jobs.size()); };
    QString text = Tr::tr("Every %1 job fails (%2 of %2)").arg(patternWords(patterns.front()), count(patterns.front()));
    if (patterns.size() > 1)
        text = Tr::tr("%1, and so does every %2 job (%3 of %3)")
                   .arg(text, patternWords(patterns.back()), count(patterns.back()));
    if (passing == 0)
        return text;
    return (unexplained.isEmpty() && !leavesSomeOut ? Tr::tr("%1; the other %n pass", nullptr, passing)
                                                    : Tr::tr("%1; %n others pass", nullptr, passing))
        .arg(text);
}

QString verdictRemainder(const Verdict &verdict)
{
    return verdict.patterns.empty() || verdict.unexplained.isEmpty()
        ? QString()
        : Tr::tr("Also failing, unexplained: %1.").arg(listOf(verdict.unexplained, 2));
}

} // namespace runboard
