#pragma once

#include "models/domain/base/timestamps.h"

#include <QString>
#include <vector>

namespace runboard {

enum class JobId : qint64;

using Milliseconds = std::chrono::milliseconds;

/// Absent for what cannot be a test's duration.
inline std::optional<Milliseconds> millisecondsOf(std::optional<double> seconds)
{
    constexpr double longest = 1e7;
    return seconds >= 0.0 && seconds < longest ? std::optional(Milliseconds(qRound64(*seconds * 1000))) : std::nullopt;
}

struct TestCase
{
    /// Worst first; the numbers are stored. A flaky one failed, was run again by its own runner, and passed.
    enum class State : quint8 { Error = 0, Failed = 1, Flaky = 2, Skipped = 3, Passed = 4 };

    QString name;
    State state = State::Passed;
    QString message;
    std::optional<Milliseconds> duration;
    /// Its report lists it again afterwards, as passed. That is a retry, or else a namesake.
    bool isListedAsPassedLater = false;

    bool failed() const { return state <= State::Failed; }
};

/// "suite › name", unless the name has the suite in it.
inline QString testName(const QString &suite, const QString &name)
{
    return name.startsWith(suite) ? name : suite + QStringLiteral(" › ") + name;
}

/// How many test cases a report lists.
struct TestCounts
{
    qint64 all = 0;
    qint64 failures = 0;
    qint64 errors = 0;
    qint64 flaky = 0;
    qint64 skipped = 0;

    bool operator==(const TestCounts &) const = default;
};

/// What a service tells of where a report comes from.
struct ReportOrigin
{
    /// Empty for results that the service has read itself.
    QString artifactId;
    /// The artifact's name, or the service's name for the results.
    QString name;
    QString path;
    std::optional<Time> created;
    /// 0 where it is not known.
    int attempt = 0;
    std::optional<JobId> job;
};

struct TestReport
{
    ReportOrigin origin;
    std::vector<TestCase> tests;
    /// Why it could not be read, if it could not.
    QString problem;
    /// Where `tests` are not all that it listed.
    std::optional<TestCounts> counts;
};

/// A report as it is kept. Its passes and durations are read apart.
struct StoredReport
{
    qint64 id = 0;
    ReportOrigin origin;
    /// The id of the list of the tests that it ran, or 0.
    qint64 list = 0;
    TestCounts counts;
    /// Those that failed or were flaky.
    std::vector<TestCase> troubles;
    QString problem;
};

/// Whether a run has been searched for reports. The numbers are stored.
enum class TestScan : quint8 {
    Due = 0,
    Done = 1,
    /// Without some sources, as their like has had no reports lately.
    Partial = 2,
    Refused = 3,
    /// Only watched runs were to be read.
    Unwatched = 4,
};

} // namespace runboard
