#pragma once

#include "models/analysis/findings/finding.h"
#include "models/domain/codehost/pullrequest.h"

#include <set>
#include <span>

namespace runboard {

struct CoveragePoint
{
    /// It has a figure.
    CommitCoverage entry;
    /// The legs that the commits around it have, if it lacks some.
    QStringList expectedLegs;
    /// Tests that failed or never ran cover less, which says nothing about the code.
    bool runsPassed = true;

    Percent percent() const { return entry.coverage->percent; }
    bool isComplete() const { return expectedLegs.isEmpty(); }
};

/// What the checks at a branch's tip state, if anything.
CommitCoverage statedCoverage(const BranchChecks &tip);
/// `entries` are of one branch. The points are oldest first, and all from one source, as two sources count differently.
std::vector<CoveragePoint> coverageHistory(std::vector<CommitCoverage> entries,
                                           const std::function<bool(const RunId &)> &hasPassed);

/// The drops of at least `smallest` that have not been made good, the latest first.
std::vector<Finding> coverageDrops(std::span<const CoveragePoint> history, Percent smallest);

} // namespace runboard
