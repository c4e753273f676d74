#pragma once

#include "models/domain/timestamps.h"

#include <vector>

namespace runboard {

/// A set of moments, as ranges that neither touch nor overlap.
class TimeRanges
{
public:
    void add(TimeRange range);
    void add(const TimeRanges &other);
    /// Drops the moments from `end` on.
    void cutAt(Time end);

    /// The parts of `range` that are not in the set, newest first.
    std::vector<TimeRange> gapsIn(TimeRange range) const;
    /// Oldest first.
    const std::vector<TimeRange> &ranges() const { return m_ranges; }

private:
    std::vector<TimeRange> m_ranges;
};

} // namespace runboard
