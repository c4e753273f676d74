#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/tests/testhistory.h"

namespace runboard {

/// Gives the findings about flaky tests the states and the counts of those tests, and adds the tests that they lack.
void alignWithTests(std::vector<Finding> &findings, std::span<const TestSummary> tests);

} // namespace runboard
