#pragma once

#include "models/analysis/runs/explainedrun.h"
#include <span>

namespace runboard {

/// Says why each cancelled or timed-out job was stopped, and turns a timeout into its outcome.
void findCauses(ExplainedRun &run, std::span<const Run> laterRuns);
/// When a run that superseded this one must have been created.
TimeRange supersessionWindow(const Run &run);

/// Points each victim of fail-fast to the job that failed, where that can be told.
void linkFailFastVictims(ExplainedRun &run);

} // namespace runboard
