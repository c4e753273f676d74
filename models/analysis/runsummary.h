#pragma once

#include "models/analysis/explainedrun.h"

namespace runboard {

/// What happened in one attempt of a run.
Summary summarize(const ExplainedRun &run, int attempt);

/// The service gives an outcome only for the latest attempt; that of an earlier one is its worst job's.
Outcome attemptOutcome(const ExplainedRun &run, int attempt);

/// What happened to one job: "Failed in “Build” after 2m 20s".
QString jobSentence(const Execution &job);

/// Why some of the run's jobs or annotations are not known; empty if all are.
QString missingParts(const ExplainedRun &run);

/// The error that these jobs failed with, and whether they share it; empty if none says.
QString errorSentence(const std::vector<const Execution *> &failed);

/// What stopped a job that has a cancellation, with the failed job by name where that is known.
QString stopSentence(const ExplainedRun &run, const Execution &job);

} // namespace runboard
