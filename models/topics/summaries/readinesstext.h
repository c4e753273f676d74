#pragma once

#include "models/analysis/overview/readiness.h"
#include "models/domain/base/text.h"

namespace runboard {

/// "v2.4 at 271a476 is blocked by Release.", and what the commit is.
Summary readinessText(const Readiness &readiness);
/// What one workflow's run came to.
QString resultText(const WorkflowResult &result);

} // namespace runboard
