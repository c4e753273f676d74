#pragma once

#include "models/analysis/heatmaps/pivot.h"
#include "models/analysis/runs/actions.h"
#include "models/analysis/runs/runsummary.h"
#include "models/domain/base/text.h"

namespace runboard {

/// "Superseded".
QString causeText(Cause cause);
/// "Superseded by a newer run (ci-main)".
QString causeSentence(Cause cause, const QString &by);

Summary summaryText(const RunSummary &summary);
/// Of its latest attempt.
Summary summaryText(const ExplainedRun &run);
/// What happened to one job: "Failed in “Build” after 2m 20s".
QString jobSentence(const Execution &job);
/// What stopped a job that has a cancellation, with the failed job by name where that is known.
QString stopSentence(const ExplainedRun &run, const Execution &job);
/// The error that some jobs failed with, and whether they share it; empty if none says.
QString errorSentence(const SharedErrors &errors);
/// Why some of the run's jobs or annotations are not known; empty if all are.
QString missingParts(const ExplainedRun &run);
/// The same, from what that depends on.
QString missingParts(FetchState fetchState, bool hasJobs);
QString obstacleText(Obstacle obstacle, const Project &project);
/// "Other jobs" for those that are in no matrix.
QString jobSetName(const JobSet &set);

} // namespace runboard
