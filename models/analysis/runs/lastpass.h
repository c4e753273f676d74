#pragma once

#include "models/domain/base/result.h"
#include "models/domain/runs/run.h"

namespace runboard {

/// What differs between a job and its last pass.
struct Comparison
{
    Run good;
    Run bad;
    Result<std::vector<Commit>> commits;
    /// Empty where a log does not say.
    QString goodImage;
    QString badImage;
    QStringList newErrors;
    /// Why the last pass's log could not be read.
    QString problem;
    /// The commit that the breakage began with, if that is known.
    QString firstBad;
};

} // namespace runboard
