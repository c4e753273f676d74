#include "models/analysis/judge/sameness.h"

namespace runboard {

FailurePrints strayPrintsOf(const FailureSet &failures)
{
    FailurePrints prints;
    for (const StrayLine &line : failures.strayLines())
        prints.push_back(FailurePrint::of(line));
    return prints;
}

FailurePrints printsOf(const FailureSet &failures)
{
    FailurePrints prints = strayPrintsOf(failures);
    for (const JobError &failure : failures.found()) {
        if (!failure.isGuess)
            prints.push_back(FailurePrint::of(failure));
    }
    return prints;
}

void Sameness::learn(const QString &job, const FailurePrints &failures)
{
    // Two wordings may be two bugs in turn.
    constexpr qsizetype wordingsThatVary = 3;
    QHash<QString, int> namesakes;
    for (const FailurePrint &failure : failures)
        ++namesakes[failure.key];

    for (const FailurePrint &failure : failures) {
        // Of several in one job, it is open which is which.
        if (namesakes.value(failure.key) > 1)
            continue;
        QHash<QString, QString> &seen = m_seen[{job, failure.key}];
        if (!seen.contains(failure.wording)) {
            seen.insert(failure.wording, failure.numbers);
            if (seen.size() >= wordingsThatVary)
                m_keysWithVaryingWords.insert(failure.key);
        } else if (const QString first = seen.value(failure.wording); first != failure.numbers) {
            const QStringList before = first.split(u' ');
            const QStringList now = failure.numbers.split(u' ');
            for (qsizetype place = 0; place < now.size(); ++place) {
                if (before.value(place) != now[place])
                    m_varyingNumbers[failure.key + failure.wording].insert(place);
            }
        }
    }
}

QString Sameness::identityOf(const FailurePrint &failure) const
{
    if (m_keysWithVaryingWords.contains(failure.key))
        return failure.key;
    const auto varying = m_varyingNumbers.constFind(failure.key + failure.wording);
    if (varying == m_varyingNumbers.cend())
        return failure.exactly();
    QStringList numbers = failure.numbers.split(u' ');
    for (const qsizetype place : *varying) {
        if (place < numbers.size())
            numbers[place].clear();
    }
    return failure.key + failure.wording + numbers.join(u' ');
}

FailureCounts Sameness::countsOf(const FailurePrints &failures) const
{
    FailureCounts counts;
    for (const FailurePrint &failure : failures)
        counts[identityOf(failure)] += failure.times;
    return counts;
}

void Sameness::gather(FailureCounts &counts, const FailurePrints &failures) const
{
    for (const FailureCounts own = countsOf(failures); const auto [identity, times] : own.asKeyValueRange()) {
        int &most = counts[identity];
        most = std::max(most, times);
    }
}

} // namespace runboard
