#pragma once

#include "models/analysis/heatmaps/heatgrid.h"

#include <QSet>

namespace runboard {

/// A row a job and a column a run, oldest on the left: broken jobs first, and then those that failed lately. `runs` are
/// of one workflow, newest first. A cell's failure rate is that of its job's last ten decided results.
HeatGrid historyGrid(std::vector<ExplainedRunPtr> runs);

/// A long history under a heading for each matrix that has failures, and one for all quiet jobs. A closed heading shows
/// the worst result under it. `toggled` has the keys of the headings that are not as they start.
HeatGrid foldedHistory(const HeatGrid &history, const QSet<QString> &toggled);

} // namespace runboard
