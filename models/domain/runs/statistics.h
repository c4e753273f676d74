#pragma once

#include "models/domain/base/timestamps.h"
#include "models/domain/runs/outcome.h"
#include <algorithm>
#include <vector>

namespace runboard {

/// By nearest rank.
inline std::optional<Seconds> percentile(std::vector<Seconds> values, int percent)
{
    if (values.empty())
        return std::nullopt;
    const auto rank = std::max<qsizetype>(1, (std::ssize(values) * percent + 99) / 100);
    std::ranges::nth_element(values, values.begin() + rank - 1);
    return values[size_t(rank - 1)];
}

inline std::optional<Seconds> median(std::vector<Seconds> values)
{
    return percentile(std::move(values), 50);
}

struct PassCount
{
    int passed = 0;
    int decided = 0;

    void add(Outcome outcome, int count = 1)
    {
        passed += outcome == Outcome::Passed ? count : 0;
        decided += isDecided(outcome) ? count : 0;
    }

    int failed() const { return decided - passed; }
    std::optional<double> rate() const { return decided > 0 ? std::optional(double(passed) / decided) : std::nullopt; }
};

/// How often each duration occurred. Those of several periods can be added up, and their percentiles stay exact.
class Histogram
{
public:
    struct Bar
    {
        Seconds value{};
        qint64 count = 0;
    };

    Histogram() = default;
    /// `bars` are in ascending order.
    explicit Histogram(std::vector<Bar> bars)
        : m_bars(std::move(bars))
    {
    }

    void add(Seconds value, qint64 count = 1);
    void add(const Histogram &other);

    const std::vector<Bar> &bars() const { return m_bars; }
    qint64 count() const;
    /// By nearest rank.
    std::optional<Seconds> percentile(int percent) const;
    std::optional<Seconds> median() const { return percentile(50); }

private:
    std::vector<Bar> m_bars;
};

} // namespace runboard
