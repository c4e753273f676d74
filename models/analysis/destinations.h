#pragma once

#include "models/analysis/projectstate.h"
#include "models/domain/forgedata.h"

namespace runboard {

/// Somewhere to jump to.
struct Destination
{
    enum class Kind : quint8 { Project, Job, Pull, Run };

    Kind kind = Kind::Project;
    ProjectId project{};
    QString text;
    QString note;
    std::optional<Outcome> outcome;
    /// Its very number or name was asked for.
    bool isExact = false;
    std::optional<Link> link;
    std::optional<qint64> pull;
    /// Of a closed pull request: a period that starts later need not list it.
    std::optional<Time> quietSince;
};

/// Of `runs`, which are newest first: those whose jobs can be jumped to.
std::vector<Run> latestOfEachWorkflow(std::span<const Run> runs);

/// What has all the words of `text` in its name, title, branch, commit or project; of each kind only the first 30.
/// A job leads to the latest run that has it, a watched one before others.
std::vector<Destination> findDestinations(const QString &text, const ProjectState &state, std::span<const Run> runs,
                                          std::span<const RunPtr> latest, const ForgeData &forge, Time now);

} // namespace runboard
