#pragma once

#include "models/analysis/errors/trace.h"
#include "models/analysis/findings/finding.h"

namespace runboard {

/// What the first failure of a breakage shows of its cause.
struct Clues
{
    JobError error;
    std::vector<Frame> trace;
    QStringList tests;
    /// Of the errors that its job shows.
    QStringList messages;
    QString workflowPath;
};

/// Gives the suspects their leads, and puts the best first. `commits` are the same ones, oldest first.
/// docs/rules.md gives the signals.
std::vector<Suspect> ranked(std::vector<Suspect> suspects, std::span<const Commit> commits, const Clues &clues);

} // namespace runboard
