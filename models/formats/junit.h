#pragma once

#include "models/domain/result.h"

#include <vector>

namespace runboard {

struct TestCase
{
    /// Worst first. A flaky one failed, was run again by its own runner, and passed.
    enum class State : quint8 { Error, Failed, Flaky, Skipped, Passed };

    QString name;
    State state = State::Passed;
    QString message;
};

/// The tests of one report.
struct TestReport
{
    QString artifact;
    QString path;
    std::vector<TestCase> tests;
};

/// "suite › name", unless the name has the suite in it.
QString testName(const QString &suite, const QString &name);

/// Every test case of a JUnit XML report, at any depth; the report's own totals are often wrong, and are not used.
/// A file of another kind is an error of the kind `NotFound`.
[[nodiscard]] Result<std::vector<TestCase>> parseJUnit(const QByteArray &xml);

} // namespace runboard
