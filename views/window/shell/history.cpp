#include "views/window/shell/history.h"

namespace runboard {

void History::visit(const Place &place)
{
    constexpr size_t mostPlaces = 100;
    if (m_present >= 0 && m_places[size_t(m_present)] == place)
        return;
    m_places.resize(size_t(m_present + 1));
    m_places.push_back(place);
    if (m_places.size() > mostPlaces)
        m_places.pop_front();
    m_present = std::ssize(m_places) - 1;
}

bool History::canStep(int step) const
{
    return m_present + step >= 0 && m_present + step < std::ssize(m_places);
}

std::optional<Place> History::step(int step)
{
    if (!canStep(step))
        return std::nullopt;
    m_present += step;
    return m_places[size_t(m_present)];
}

void History::forget(const std::function<bool(const Place &)> &isGone)
{
    m_present -= std::count_if(m_places.begin(), m_places.begin() + m_present + 1, isGone);
    std::erase_if(m_places, isGone);
}

} // namespace runboard
