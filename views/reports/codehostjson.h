#pragma once

#include "models/analysis/coverage/history.h"
#include "models/analysis/pulls/pullsummary.h"
#include "models/formats/coverage/comparison.h"
#include "views/reports/jsonvalue.h"

namespace runboard::reportjson {

JsonValue checkJson(const PullCheck &each);
JsonValue pullJson(const PullSummary &summary);
JsonValue deploymentJson(const Deployed &deployed);
JsonValue pointJson(const CoveragePoint &point);
JsonValue comparisonJson(const CoverageComparison &comparison);

} // namespace runboard::reportjson
