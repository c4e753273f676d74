#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// Adds the failing tests of each failed job's reports to its explanation, unless its log has named them.
void addReportedTests(ExplainedRun &run);

/// Of all its reports. A service's own results are listed again after a re-run, and count once.
TestCounts reportedCounts(const ExplainedRun &run);

} // namespace runboard
