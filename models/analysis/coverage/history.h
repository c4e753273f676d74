#pragma once

#include "models/domain/finding.h"
#include "models/domain/forgedata.h"

#include <set>
#include <span>

namespace runboard {

struct CoveragePoint
{
    /// It has a figure.
    CommitCoverage entry;
    /// "incomplete: 5 of 6" if it lacks legs that the commits around it have.
    QString incomplete;
    /// Tests that failed or never ran cover less, which says nothing about the code.
    bool runsPassed = true;

    Percent percent() const { return entry.coverage->percent; }
    bool isComplete() const { return incomplete.isEmpty(); }
};

/// Oldest first, all from one source, as two sources count differently.
std::vector<CoveragePoint> coverageHistory(const ForgeData &data, const QString &branch,
                                           const std::set<RunId> &runsNotPassed);

/// The drops of at least `smallest` that have not been made good, the latest first.
std::vector<Finding> coverageDrops(std::span<const CoveragePoint> history, Percent smallest);

} // namespace runboard
