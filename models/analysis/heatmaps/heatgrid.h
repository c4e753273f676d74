#pragma once

#include "models/analysis/history/jobstatistics.h"
#include "models/analysis/runs/explainedrun.h"

#include <span>

namespace runboard {

/// What colours a heatmap.
enum class Measure : quint8 { Outcome, FailureRate, Duration, QueueTime };

/// The cells and headers of a heatmap.
struct HeatGrid
{
    struct Header
    {
        /// Stays the same from one refresh to the next.
        QString key;
        /// Outermost first. Neighbours that begin alike share a label.
        QStringList levels;
        QString description;
        /// Of a line that stands for a run.
        const ExplainedRun *run = nullptr;
    };

    struct Cell
    {
        int row = 0;
        int column = 0;
        JobRef ref;
        /// From 0 to 1, or negative when the job has no decided result.
        float failureRate = -1;
    };

    std::vector<Header> rows;
    std::vector<Header> columns;
    /// Row by row, without the gaps: where job names never repeat, nearly all of a grid is gaps.
    std::vector<Cell> cells;
    /// For a grid that is a wrapped list, and so has no headers: the name in each cell.
    QStringList labels;
    /// Where the scales end. In a large grid the p99, so that one stuck job does not wash out the rest.
    Seconds longDuration{};
    Seconds longQueue{};
    /// What its headers and cells point into.
    std::vector<ExplainedRunPtr> runs;

    /// Null for a gap.
    const Cell *at(int row, int column) const;
    /// Call it once all cells are there. Of several in one place, the worst stays.
    void finish();
    /// Gives each cell its job's rate over the period.
    void setFailureRates(const PassCounts &counts);
};

/// A row a job and a column a run, oldest on the left. `runs` are of one workflow, newest first, and rows keep the
/// order of `jobs`. A cell's failure rate is that of its job's last ten decided results.
HeatGrid historyGrid(std::vector<ExplainedRunPtr> runs, std::span<const JobStatistics> jobs);

} // namespace runboard
