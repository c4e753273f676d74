#pragma once

#include "models/analysis/explainedrun.h"
#include "models/domain/project.h"

namespace runboard {

/// Why this cannot be done to the run; empty if it can.
QString whyNot(Action action, const ExplainedRun &run, const Project &project, bool hasToken, Time now);

} // namespace runboard
