#pragma once

#include "models/analysis/findings/track.h"

namespace runboard {

/// Made by a push, a schedule or a manual start on one of the project's own watched branches.
bool isWatched(const Run &run, const Project &project);

struct RunningBuild
{
    RunId run;
    QString label;
    QString branch;
    bool isWatched = false;
    bool isQueued = false;
    /// By the median of its workflow's latest passes.
    std::optional<Time> expectedEnd;
};

/// Those of `runs`, which are newest first, that are under way: the watched ones first.
std::vector<RunningBuild> runningBuilds(std::span<const Run> runs, const Project &project);

/// A project at a glance, whatever the filters.
struct ProjectState
{
    Project project;
    std::vector<Track> tracks;
    /// Failed if anything is broken; unknown if no watched run is decided.
    Outcome outcome = Outcome::Unknown;
    QStringList failingWorkflows;
    /// A workflow that is broken with no failed job counts as one.
    int brokenJobs = 0;
    int runsUnderway = 0;
    qint64 storedRuns = 0;
    std::vector<RunningBuild> running;

    /// Works out what follows from `tracks`.
    void judge();
    QString text() const;
    /// Why "nothing is broken" could not be trusted; empty if it can.
    QString doubt(Time now) const;
};

} // namespace runboard
