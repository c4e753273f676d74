#include "models/domain/timeranges.h"

#include <algorithm>

namespace runboard {

void TimeRanges::add(TimeRange range)
{
    if (range.from >= range.to)
        return;
    const auto first = std::ranges::lower_bound(m_ranges, range.from, {}, &TimeRange::to);
    const auto end = std::ranges::upper_bound(m_ranges, range.to, {}, &TimeRange::from);
    if (first != end)
        range = {std::min(range.from, first->from), std::max(range.to, (end - 1)->to)};
    m_ranges.insert(m_ranges.erase(first, end), range);
}

void TimeRanges::add(const TimeRanges &other)
{
    for (const TimeRange range : other.m_ranges)
        add(range);
}

std::vector<TimeRange> TimeRanges::gapsIn(TimeRange range) const
{
    std::vector<TimeRange> gaps;
    for (const TimeRange known : m_ranges) {
        if (const Time end = std::min(known.from, range.to); range.from < end)
            gaps.push_back({range.from, end});
        range.from = std::max(range.from, known.to);
    }
    if (range.from < range.to)
        gaps.push_back(range);
    std::ranges::reverse(gaps);
    return gaps;
}

void TimeRanges::cutAt(Time end)
{
    std::erase_if(m_ranges, [end](const TimeRange &range) { return range.from >= end; });
    if (!m_ranges.empty())
        m_ranges.back().to = std::min(m_ranges.back().to, end);
}

} // namespace runboard
