#pragma once

#include "models/analysis/errors/joberror.h"
#include <QHash>
#include <QSet>

namespace runboard {

/// What a failure is told from others by.
struct FailurePrint
{
    QString key;
    QString wording;
    QString numbers;
    int times = 1;

    static FailurePrint of(const JobError &failure)
    {
        return {failure.key, failure.wording, failure.numbers, failure.times};
    }
    static FailurePrint of(const StrayLine &line) { return {line.key, {}, line.numbers}; }
    /// Equal for two that differ at most in what always varies: times, ids, ports, lines and the like.
    QString exactly() const { return key + wording + numbers; }
};

using FailurePrints = std::vector<FailurePrint>;

FailurePrints strayPrintsOf(const FailureSet &failures);
/// Its stray lines, and then its failures without the guesses, which are no evidence.
FailurePrints printsOf(const FailureSet &failures);

/// Failures by their identity, each with how often one job has it.
using FailureCounts = QHash<QString, int>;

/// Tells whether two failures are the same. What varies between one job's own occurrences of an error varies by
/// itself, and is left out.
class Sameness
{
public:
    /// `failures` are those of one execution of `job`.
    void learn(const QString &job, const FailurePrints &failures);

    QString identityOf(const FailurePrint &failure) const;
    FailureCounts countsOf(const FailurePrints &failures) const;
    /// Raises `counts` to those of one more job.
    void gather(FailureCounts &counts, const FailurePrints &failures) const;

private:
    /// By job and key: for each wording, the numbers that it first had.
    QHash<std::pair<QString, QString>, QHash<QString, QString>> m_seen;
    /// By key and wording.
    QHash<QString, QSet<qsizetype>> m_varyingNumbers;
    QSet<QString> m_keysWithVaryingWords;
};

} // namespace runboard
