#pragma once

#include "models/analysis/tests/slowtests.h"
#include "models/analysis/tests/testhistory.h"
#include "models/analysis/tests/testresults.h"
#include "models/domain/base/text.h"

namespace runboard {

QString testStateText(const TestSummary &test);
/// "0.35s", "12s", "3m 36s".
QString testTimeText(Milliseconds duration);

Summary testsSummary(const TestList &list, const TestChoice &choice, const std::vector<Project> &projects);
/// When and where it fails.
QString testHistoryText(const TestSummary &test);
/// Its own name; then that, and its suite.
Summary testLines(const TestSummary &test);
/// "9%", and "of 160 runs". It gives no rate where only failures are known.
Summary testRate(const TestSummary &test);
/// What its figures rest on.
QString testEvidenceText(const TestSummary &test);

Summary slowTestsSummary(std::span<const SlowTest> tests, const TestChoice &choice);

Summary runTestsSummary(const TestResults &results);
QString testBlameText(TestResults::Blame blame, const QString &baseBranch);

} // namespace runboard
