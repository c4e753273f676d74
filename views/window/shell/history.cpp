#include "views/window/shell/history.h"

namespace runboard {

void History::add(const Visit &visit)
{
    constexpr size_t mostVisits = 100;
    if (m_present >= 0 && m_visits[size_t(m_present)] == visit)
        return;
    m_visits.resize(size_t(m_present + 1));
    m_visits.push_back(visit);
    if (m_visits.size() > mostVisits)
        m_visits.pop_front();
    m_present = std::ssize(m_visits) - 1;
}

bool History::canStep(int step) const
{
    return m_present + step >= 0 && m_present + step < std::ssize(m_visits);
}

std::optional<Visit> History::step(int step)
{
    if (!canStep(step))
        return std::nullopt;
    m_present += step;
    return m_visits[size_t(m_present)];
}

void History::forget(const std::function<bool(const Visit &)> &isGone)
{
    m_present -= std::count_if(m_visits.begin(), m_visits.begin() + m_present + 1, isGone);
    std::erase_if(m_visits, isGone);
}

} // namespace runboard
