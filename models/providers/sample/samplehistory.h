#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"

namespace runboard {

/// Six weeks in the life of a made-up renderer, in GitHub's words. The same for every `now`, but for the dates.
struct SampleHistory
{
    explicit SampleHistory(Time now);

    std::vector<Workflow> workflows;
    /// Newest first, complete with jobs, annotations and artifacts.
    std::vector<Run> runs;
};

} // namespace runboard
