#pragma once

#include "models/domain/pagekey.h"
#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"

#include <deque>

namespace runboard {

/// What the window shows, apart from the filters.
struct Place
{
    ProjectId project{};
    bool allProjects = false;
    PageKey page = PageKey::Overview;
    std::optional<Link> run;

    bool operator==(const Place &) const = default;
};

/// The places visited, as a browser keeps them.
class History
{
public:
    /// Forgets what lay ahead, unless this is the present place.
    void visit(const Place &place);
    /// Back is -1, and forward 1.
    bool canStep(int step) const;
    std::optional<Place> step(int step);
    void forget(const std::function<bool(const Place &)> &isGone);

private:
    std::deque<Place> m_places;
    qsizetype m_present = -1;
};

} // namespace runboard
