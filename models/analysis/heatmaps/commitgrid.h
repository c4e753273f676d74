#pragma once

#include "models/analysis/heatmaps/heatgrid.h"
#include <QSet>

namespace runboard {

/// One commit of a branch, with the latest run of each workflow and event on it.
struct BranchCommit
{
    QString id;
    /// As a person would name it: by its pull request, if it has one.
    QString title;
    QString author;
    Time time;
    std::vector<ExplainedRunPtr> runs;
};

struct ColumnFolds
{
    /// The keys of the headings that are not as they start.
    QSet<QString> toggled;
    /// Leaves out the jobs that fail on none of the commits.
    bool onlyFailing = false;
};

/// A row a commit, and a column a job. Columns fold by workflow and by group, and start open where a job has failed
/// lately. A closed column shows the worst result in it.
HeatGrid commitGrid(std::span<const BranchCommit> newestFirst, const ColumnFolds &folds);

} // namespace runboard
