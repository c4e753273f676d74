#pragma once

#include "models/domain/timestamps.h"

#include <vector>

namespace runboard {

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
