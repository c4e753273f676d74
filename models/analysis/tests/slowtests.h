#pragma once

#include "models/analysis/tests/testledger.h"
#include "models/domain/projects/project.h"

#include <functional>

namespace runboard {

/// A test in the configuration in which it slowed most, or else in which it takes longest.
struct SlowTest
{
    ProjectId project{};
    QString key;
    QString name;
    QString configuration;
    /// Of its latest passes.
    Milliseconds median{};
    int passes = 0;
    /// Of the first passes in view, if it has become slower since.
    std::optional<Milliseconds> before;

    /// Those that became slower first, by how much.
    bool ranksBefore(const SlowTest &other) const;
};

using TimingUse = std::function<void(size_t report, qint64 test, Milliseconds)>;
/// Calls `use` for each timed pass in these reports, with the report's place among them.
using TimingReader = std::function<void(std::span<const qint64> reports, const TimingUse &use)>;

/// The first `most` of those that `matchesTest()` the words.
std::vector<SlowTest> slowTestsIn(const TestLedger &ledger, const TestCatalogue &catalogue, const TimingReader &read,
                                  const QStringList &words, size_t most);

Milliseconds medianOf(std::vector<Milliseconds> durations);

} // namespace runboard
