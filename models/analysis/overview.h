#pragma once

#include "models/analysis/board.h"
#include "models/analysis/trends.h"

namespace runboard {

/// A headline figure, with its course by day.
struct Figure
{
    QString value;
    QString remark;
    std::vector<double> course;
};

/// The recent runs of one workflow: its watched ones if it has any in view.
struct WorkflowStrip
{
    ProjectId project{};
    QString id;
    QString name;
    /// The branch, or the project too when there are several.
    QString note;
    /// Oldest first.
    std::vector<RunPtr> runs;
    /// Failed while it is broken, else that of its latest decided run.
    Outcome outcome = Outcome::Unknown;
    PassCount results;
    std::optional<Seconds> median;
};

struct Overview
{
    Figure passRate;
    Figure runTime;
    Figure timeLost;
    Figure queueTime;
    /// Broken ones first.
    std::vector<WorkflowStrip> workflows;
    /// Of one project that has any.
    std::optional<Figure> coverage;
    /// Whether everything ran.
    Summary attendance;
    /// On the workflows that keep failing for events that are not watched.
    QStringList unjudged;
};

inline constexpr size_t runsInAStrip = 60;

Overview overviewOf(std::span<const BoardPtr> boards);

} // namespace runboard
