#pragma once

#include <QSet>
#include <QStringList>
#include <vector>

namespace runboard {

/// One configuration, which is kept or dropped with all its shards.
struct MatrixCell
{
    QStringList jobs;
    /// Each of these must stay in some cell.
    QStringList axisValues;
    double cost = 0;
    /// It is required, or needed by other jobs, or too new to judge.
    bool mustStay = false;
    /// It is in no matrix, so it goes only if it has caught the same failures as others.
    bool standsAlone = false;
};

/// The jobs that caught one real failure.
using CaughtFailure = QSet<QString>;

struct CellCover
{
    /// Places among the cells.
    std::vector<size_t> dropped;
    /// The failures that any of the cells caught, and those of the newer ones that only dropped cells did.
    int olderFailures = 0;
    int newerFailures = 0;
    int missed = 0;

    static constexpr int fewestOlderFailures = 10;
    static constexpr int fewestNewerFailures = 3;

    bool hasEnoughFailures() const
    {
        return olderFailures >= fewestOlderFailures && newerFailures >= fewestNewerFailures;
    }
    /// It misses at most a fifth of the newer failures.
    bool isAdvisable() const { return hasEnoughFailures() && !dropped.empty() && missed * 5 <= newerFailures; }
};

/// Keeps a cheap set of cells that catches every older failure, and replays it on the newer ones. The choice is greedy,
/// by what each cell adds for its cost, so a cheaper set may exist.
CellCover coverWithCells(const std::vector<MatrixCell> &cells, const std::vector<CaughtFailure> &older,
                         const std::vector<CaughtFailure> &newer);

} // namespace runboard
