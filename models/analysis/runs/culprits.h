#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// Points each victim of fail-fast to the job that failed, where that can be told.
void linkFailFastVictims(ExplainedRun &run);

} // namespace runboard
