#pragma once

#include "models/analysis/jobstatistics.h"
#include "models/analysis/matrix.h"

namespace runboard {

/// What colours a heatmap.
enum class Measure : quint8 { Outcome, FailureRate, Duration, QueueTime };

/// The cells and headers of a heatmap. It points into runs that its holder keeps alive.
struct HeatGrid
{
    struct Header
    {
        /// Stays the same from one refresh to the next.
        QString key;
        /// Outermost first. Neighbours that begin alike share a label.
        QStringList levels;
        QString description;
    };

    struct Cell
    {
        JobRef ref;
        /// From 0 to 1, or negative when the job has no decided result.
        float failureRate = -1;
    };

    std::vector<Header> rows;
    std::vector<Header> columns;
    /// Row by row. A cell with no job is a gap.
    std::vector<Cell> cells;
    /// For a grid that is a wrapped list, and so has no headers: the name in each cell.
    QStringList labels;
    /// Where the scales end. In a large grid the p99, so that one stuck job does not wash out the rest.
    Seconds longDuration{};
    Seconds longQueue{};

    const Cell &at(int row, int column) const { return cells[size_t(row) * columns.size() + size_t(column)]; }
    Cell &at(int row, int column) { return cells[size_t(row) * columns.size() + size_t(column)]; }
    void measureScales();
    /// Gives each cell its job's rate over the period.
    void measureFailureRates(const std::vector<JobStatistics> &statistics);
};

/// A row a job and a column a run, oldest on the left, for the runs of one workflow. Rows keep the order of `jobs`.
/// A cell's failure rate is that of its job's last ten decided results.
HeatGrid historyGrid(std::span<const RunPtr> runs, const QString &workflowId, const std::vector<JobStatistics> &jobs);

} // namespace runboard
