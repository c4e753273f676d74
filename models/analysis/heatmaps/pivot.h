#pragma once

#include "models/analysis/heatmaps/heatgrid.h"

namespace runboard {

/// Which axes run down the side and which along the top, outermost first.
struct Arrangement
{
    QStringList rows;
    QStringList columns;

    bool operator==(const Arrangement &) const = default;
};

/// The jobs of one attempt that make one heatmap.
struct JobSet
{
    /// Null for the jobs that stand alone.
    const Matrix *matrix = nullptr;
    std::vector<const Execution *> jobs;
    Outcome worst = Outcome::Skipped;
};

/// The largest matrix first, and the lone jobs last. A skipped matrix that was never expanded is in none.
std::vector<JobSet> jobSets(const ExplainedRun &run, int attempt);

/// `wanted` if it places exactly the varying axes, else the arrangement that best fits a screen with few gaps.
Arrangement arrange(const Matrix &matrix, const Arrangement &wanted = {});

/// Only combinations that occur get a row or a column, so a sparse matrix stays compact.
/// With fewer than two axes it is a list, wrapped into rows of `listWidth`.
HeatGrid pivotGrid(const ExplainedRunPtr &run, const JobSet &set, const Arrangement &arrangement, int listWidth);

} // namespace runboard
