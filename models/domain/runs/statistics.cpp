#include "models/domain/runs/statistics.h"

#include <algorithm>

namespace runboard {

void Histogram::add(Seconds value, qint64 count)
{
    const auto place = std::ranges::lower_bound(m_bars, value, {}, &Bar::value);
    if (place != m_bars.end() && place->value == value)
        place->count += count;
    else
        m_bars.insert(place, {value, count});
}

void Histogram::add(const Histogram &other)
{
    if (other.m_bars.size() == 1)
        return add(other.m_bars.front().value, other.m_bars.front().count);
    const auto known = std::ssize(m_bars);
    qsizetype own = 0;
    for (const Bar &bar : other.m_bars) {
        while (own < known && m_bars[size_t(own)].value < bar.value)
            ++own;
        if (own < known && m_bars[size_t(own)].value == bar.value)
            m_bars[size_t(own)].count += bar.count;
        else
            m_bars.push_back(bar);
    }
    std::ranges::inplace_merge(m_bars, m_bars.begin() + known, {}, &Bar::value);
}

qint64 Histogram::count() const
{
    qint64 total = 0;
    for (const Bar &bar : m_bars)
        total += bar.count;
    return total;
}

std::optional<Seconds> Histogram::percentile(int percent) const
{
    qint64 rank = std::max<qint64>(1, (count() * percent + 99) / 100);
    for (const Bar &bar : m_bars) {
        rank -= bar.count;
        if (rank <= 0)
            return bar.value;
    }
    return std::nullopt;
}

} // namespace runboard
