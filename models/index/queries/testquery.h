#pragma once

#include "models/analysis/overview/scope.h"
#include "models/analysis/tests/slowtests.h"
#include "models/analysis/tests/testdetail.h"
#include "models/analysis/tests/testresults.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

const TestCatalogue &testCatalogueOf(IndexedProject &project);

/// In no order, and all of them.
TestList testListOf(IndexedProject &project, const Scope &scope, const TestChoice &choice);
/// Those that have failed in the runs in view.
std::vector<TestSummary> failingTestsOf(IndexedProject &project, const Scope &scope);
std::vector<SlowTest> slowTestsOf(IndexedProject &project, const Scope &scope, const TestChoice &choice);
TestDetail testDetailOf(IndexedProject &project, const Scope &scope, const QString &name);
TestResults testResultsOf(IndexedProject &project, const RunId &id);

} // namespace runboard::indexing
