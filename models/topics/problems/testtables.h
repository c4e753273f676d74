#pragma once

#include "models/analysis/overview/scope.h"
#include "models/analysis/tests/testdetail.h"
#include "models/analysis/tests/testresults.h"
#include "models/topics/output/table.h"

namespace runboard {

Cell testStateCell(const TestSummary &test);
Cell testTilesCell(const QList<TestOutcome> &outcomes);
Cell testTimeCell(Milliseconds duration);

/// One test's results by configuration, and its failing jobs.
Table configurationTable(const TestDetail &detail);
Table testFailureTable(const TestDetail &detail, const Scope &scope);

/// The tests that failed in a run, each opening to its jobs. A test's key is its place among them, and that of one of
/// its failures "test/failure".
Table runTestTable(const TestResults &results, const RunId &run);

} // namespace runboard
