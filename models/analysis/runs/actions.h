#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/projects/project.h"

namespace runboard {

enum class Obstacle : quint8 {
    Sample,
    NotOffered,
    Archived,
    NoToken,
    ReadOnly,
    Deleted,
    Ended,
    NotEnded,
    TooOld,
    NothingFailed
};

/// Why this cannot be done to the run; absent if it can.
std::optional<Obstacle> obstacleTo(Action action, const ExplainedRun &run, const Project &project, bool hasToken,
                                   Time now);

/// The same without a look at its jobs.
std::optional<Obstacle> obstacleToRerun(Action action, const Run &run, const Project &project, bool hasToken, Time now);

} // namespace runboard
