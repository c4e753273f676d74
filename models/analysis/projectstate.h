#pragma once

#include "models/domain/project.h"
#include "models/domain/run.h"

#include <span>

namespace runboard {

/// Made by a push, a schedule or a manual start on the project's own default branch.
bool isWatched(const Run &run, const Project &project);

/// A project at a glance.
struct ProjectState
{
    Project project;
    /// The worst of each workflow's latest decided watched run; unknown if there is none.
    Outcome outcome = Outcome::Unknown;
    QStringList failingWorkflows;
    int runsUnderway = 0;
    qint64 storedRuns = 0;

    QString text() const;
};

} // namespace runboard
