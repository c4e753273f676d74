#pragma once

#include "views/reports/partreport.h"

namespace runboard {

/// The members `tests`, `slow_tests` and `test_sources` of a project's object.
void writeTestsJson(reportjson::JsonWriter &writer, const TestList &list, std::span<const SlowTest> slow);
/// What a run's reports count, or null without any.
reportjson::JsonValue runTestsJson(const ExplainedRun &run);

/// The sections of a text report.
QStringList testsText(const TestList &list, std::span<const SlowTest> slow, const TestChoice &choice,
                      const Scope &scope);

ReportPart testsPart(Index &index, const TestChoice &choice);

} // namespace runboard
