#pragma once

#include "models/analysis/explainedrun.h"

namespace runboard {

/// Points each victim of fail-fast to the job that failed, where that can be told.
void linkFailFastVictims(ExplainedRun &run);

/// Whether it failed only because a job that it waits for did.
bool failedAsGate(const ExplainedRun &run, const Execution &job);

} // namespace runboard
