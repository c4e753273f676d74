#pragma once

#include "models/topics/output/place.h"
#include <deque>

namespace runboard {

/// What the window shows, apart from the filters.
struct Visit
{
    ProjectId project{};
    bool allProjects = false;
    Tab tab = Tab::Overview;
    std::optional<Link> run;

    bool operator==(const Visit &) const = default;
};

/// The places visited, as a browser keeps them.
class History
{
public:
    /// Forgets what lay ahead, unless this is the present place.
    void add(const Visit &visit);
    /// Back is -1, and forward 1.
    bool canStep(int step) const;
    std::optional<Visit> step(int step);
    void forget(const std::function<bool(const Visit &)> &isGone);

private:
    std::deque<Visit> m_visits;
    qsizetype m_present = -1;
};

} // namespace runboard
