#pragma once

#include "models/analysis/matrix/matrix.h"
#include "models/domain/runs/outcome.h"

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
        /// Its title.
        QString matrix;
        Leaves values;
        QStringList jobs;
    };

    /// None, one or two; or any number that are values of one axis.
    std::vector<Pattern> patterns;
    /// Short names.
    QStringList unexplained;
    /// In the matrices of the patterns.
    int passing = 0;
    bool everythingFails = false;
    /// Where the patterns are all but one of the values of an axis, that one.
    QString spared;
    /// The patterns are of one of several matrices.
    bool needsMatrixName = false;

    qsizetype explained() const;
    bool isOfOneAxis() const;
    /// It accounts for at least half of the failures, and so can stand for them.
    bool hasPattern() const { return everythingFails || (!patterns.empty() && explained() >= unexplained.size()); }
};

Verdict verdictOn(const std::vector<JobResult> &jobs, const JobLayout &layout);

} // namespace runboard
