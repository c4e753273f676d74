#pragma once

#include "models/analysis/heatmaps/pivot.h"
#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// `width` is how many characters there is room for, across which a plain list of jobs is wrapped.
block::Heatmap heatmapOf(const ExplainedRunPtr &run, const JobSet &set, int width);
/// One for each matrix of the run, for paper.
void addHeatmaps(Document &document, const ExplainedRunPtr &run);

/// To the run, its pull request and its commit.
QList<Anchor> runLinks(const Project &project, const Run &run);

/// For a report: each workflow's latest result, and the history of the first if that failed.
Result<Answer> heatmapsAnswer(Index &index, const Question &question);

} // namespace runboard
