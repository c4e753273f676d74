#pragma once

#include "models/analysis/matrix/matrix.h"
#include "models/domain/outcome.h"

namespace runboard {

struct JobResult
{
    QString name;
    Outcome outcome = Outcome::Unknown;
};

/// What the failing jobs have in common.
struct Verdict
{
    /// Every job with these values fails. With no values, it is every job of the matrix.
    struct Pattern
    {
        QString matrix;
        Leaves values;
        QStringList jobs;
    };

    /// None, one or two.
    std::vector<Pattern> patterns;
    QStringList unexplained;
    /// In the matrices of the patterns.
    int passing = 0;
    bool everythingFails = false;
    /// Jobs fail that it does not speak of.
    bool leavesSomeOut = false;

    /// Only the patterns that have two of these jobs, and only these as unexplained.
    Verdict concerning(const QStringList &jobs) const;

    bool hasPattern() const { return everythingFails || !patterns.empty(); }
};

Verdict verdictOn(const std::vector<JobResult> &jobs, const JobLayout &layout);

} // namespace runboard
