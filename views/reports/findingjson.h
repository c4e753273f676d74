#pragma once

#include "models/analysis/findings/finding.h"
#include "views/reports/jsonvalue.h"

namespace runboard::reportjson {

JsonValue leavesJson(const Leaves &values);
JsonValue findingJson(const Finding &finding);

} // namespace runboard::reportjson
