#pragma once

#include "models/domain/outcome.h"
#include "models/domain/timestamps.h"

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

} // namespace runboard
