#pragma once

#include "models/analysis/findings/finding.h"
#include "views/reports/jsonvalue.h"

namespace runboard::reportjson {

JsonValue leavesJson(const Leaves &values);
JsonValue findingJson(const Finding &finding);

/// Adds "known", and "was_known" for what has come back.
void addKnownJson(JsonValue &object, const std::optional<KnownAs> &known);

} // namespace runboard::reportjson
