#pragma once

#include "models/analysis/cost/savings.h"

namespace runboard {

/// Absent for a workflow with too few jobs to choose among.
std::optional<Saving> matrixSavingOf(const WorkflowCosts &costs, const SavingContext &context);

} // namespace runboard
