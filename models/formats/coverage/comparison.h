#pragma once

#include "models/domain/codehost/coverage.h"
#include "models/domain/codehost/diff.h"

namespace runboard {

/// A line that the diff did not touch, and whose state changed. An absent state means that it is not tracked.
struct IndirectChange
{
    /// In the head.
    int line = 0;
    std::optional<LineState> before;
    std::optional<LineState> after;
};

struct MarkedLine
{
    DiffLine line;
    std::optional<LineState> state;
};

struct FileComparison
{
    QString path;
    CoverageCounts base;
    CoverageCounts head;
    CoverageCounts patch;
    std::vector<MarkedLine> diff;
    std::vector<IndirectChange> indirect;

    /// The added lines that are missed or partial.
    std::vector<int> uncoveredLines() const;
};

struct CoverageComparison
{
    CoverageDiff totals;
    /// By path. Empty where the source has no line data.
    std::vector<FileComparison> files;
    bool hasDiff = false;
    bool knowsIndirect = false;
    /// Changed files whose added lines may be in the report, but cannot be settled. With any, there is no patch
    /// coverage.
    QStringList unsettled;
    /// The diff leaves it open how much of the change is covered, which differs from a change with no lines to cover.
    bool isPatchUnknown = false;
};

using ComparisonPtr = std::shared_ptr<const CoverageComparison>;

/// `known` brings the source, commits and legs. Indirect changes need a diff that starts at the base, and the same
/// legs.
CoverageComparison compareCoverage(CoverageDiff known, CoverageReport base, CoverageReport headReport,
                                   const std::optional<Diff> &diff);

} // namespace runboard
