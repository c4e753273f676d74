#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/topics/output/table.h"

namespace runboard {

/// A row for each project, keyed by its id, with its health and how many of its problems need attention.
Table projectTable(std::span<const ProjectState> projects, Time now, const std::map<ProjectId, int> &counts = {});

} // namespace runboard
