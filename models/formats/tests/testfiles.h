#pragma once

#include "models/domain/base/result.h"
#include "models/domain/runs/testreport.h"

namespace runboard {

/// Every test case of a JUnit, CTest, TRX or NUnit 3 report, or of the output of `go test -json`. A report's own totals
/// are often wrong, and are not used. A file of another kind is an error of the kind `NotFound`.
[[nodiscard]] Result<std::vector<TestCase>> parseTestFile(const QByteArray &bytes);

/// Those in an artifact, which is an archive or one file. What cannot be read is a report with a problem.
std::vector<TestReport> testReportsIn(const QByteArray &bytes, const ReportOrigin &artifact);

} // namespace runboard
