#pragma once

#include "models/analysis/errors/logblocks.h"

namespace runboard {

/// The lines of one step of a job. A log that does not show where its steps begin is cut only where one fails.
struct LogStep
{
    /// The line with its command.
    std::optional<int> heading;
    /// Its output, which is after the runner's copy of its script.
    int first = 0;
    int end = 0;
    bool hasFailed = false;
    /// Its lines are told apart by whether a passing log has them.
    bool isCompared = false;
    /// The line in which the runner says so.
    std::optional<int> exit;
    /// Those of its lines in which a rule's hint was found, or that the runner marked as errors.
    std::vector<int> hinted;
};

/// Its heading with the runner's copy of its script, or else the last command that the runner echoed after a "$".
std::vector<int> commandLinesOf(const LogStep &step, const Log &log);

/// A step that failed before `firstFailure` was allowed to. That is ignored if it would leave no failure.
std::vector<LogStep> stepsOf(const Log &log, BlockReader &reader, std::optional<Time> firstFailure);

} // namespace runboard
