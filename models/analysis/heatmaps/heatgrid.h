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
    /// A row or a column can be the heading of a group, or lie under one.
    enum class Fold : quint8 { None, Open, Closed, Member };

    struct Header
    {
        /// Stays the same from one refresh to the next.
        QString key;
        /// Outermost first. Neighbours that begin alike share a label.
        QStringList levels;
        QString description;
        /// Of a line that stands for a run.
        const ExplainedRun *run = nullptr;
        /// Of a row of a history: its matrix, and what tells it apart there. With no recent failure it is quiet.
        QString group;
        QString labelInGroup;
        bool isQuiet = false;
        Fold fold = Fold::None;
        /// How many open headings it lies under, among columns that fold.
        int depth = 0;
    };

    struct Cell
    {
        int row = 0;
        int column = 0;
        /// Among commits it can lack a job, and then stands for its run.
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
    /// Null if it has none.
    ExplainedRunPtr runWith(const RunId &id) const;
    /// Leaves only the rows with these keys.
    void keepRows(const QStringList &keys);
    /// Call it once all cells are there. Of several in one place, the worst stays.
    void finish();
    /// Gives each cell its job's rate over the period.
    void setFailureRates(const PassCounts &counts);
};

} // namespace runboard
