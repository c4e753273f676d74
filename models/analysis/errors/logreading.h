#pragma once

#include "models/analysis/errors/joberror.h"
#include "models/formats/log.h"

namespace runboard {

struct LogReading
{
    Explanation explanation;
    /// Where each of its errors is.
    std::vector<int> bestLines;
    /// Where any error is, in order.
    std::vector<int> errorLines;
    /// The lines to keep, the most needed first. One can be there twice.
    std::vector<int> evidence;
    /// The script and environment of each failed step, and the lines from which its failures were read.
    std::vector<int> failureLines;
};

/// Finds why a job failed. `firstFailure` is when its first failed step began, if that is known.
LogReading readLog(const Log &log, std::optional<Time> firstFailure = std::nullopt);

/// The error lines of `failing` that `passing` does not have too.
QStringList newErrors(Log failing, const Log &passing);

/// When the job's first failed step began.
std::optional<Time> firstFailureOf(const Job &job);

/// Reads a service's annotation by the same rules.
JobError errorIn(const Annotation &annotation);

} // namespace runboard
