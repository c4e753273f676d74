#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// Gives `Outcome::Gated` to each job that failed only because a job that it waits for failed or was cancelled.
/// Allowed failures must have been marked already, as they stop no gate.
void markGates(ExplainedRun &run);

} // namespace runboard
