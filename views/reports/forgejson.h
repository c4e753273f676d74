#pragma once

#include "models/analysis/coverage/comparison.h"
#include "models/analysis/forgeview.h"
#include "views/reports/jsonvalue.h"

namespace runboard::reportjson {

/// The keys that pull requests, deployments and coverage add to a project.
JsonValue forgeJson(const ForgeView &view);
JsonValue comparisonJson(const CoverageComparison &comparison);

} // namespace runboard::reportjson
