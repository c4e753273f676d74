#pragma once

#include "models/domain/projects/filter.h"

namespace runboard {

/// What the user has chosen to look at.
struct Selection
{
    std::optional<ProjectId> project;
    QString workflowId;
    QString branch;
    /// Absent for all of the history.
    std::optional<Days> period = Days(28);
    /// Every project is in view. `project` is then the one that was chosen last.
    bool allProjects = false;
    /// A fixed start, such as last Friday, in place of `period`.
    std::optional<Time> since;

    /// The same span of time in that project, with no workflow or branch chosen.
    Selection of(std::optional<ProjectId> id) const { return {.project = id, .period = period, .since = since}; }
    std::optional<Time> start(Time now) const { return since || !period ? since : now - *period; }
    Filter filter(Time now) const
    {
        return {.workflowIds = workflowId.isEmpty() ? QStringList() : QStringList{workflowId},
                .branch = branch,
                .since = start(now),
                .fallBackToLatest = true};
    }
    bool operator==(const Selection &) const = default;
};

} // namespace runboard
