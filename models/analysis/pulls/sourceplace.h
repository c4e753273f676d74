#pragma once

#include "models/analysis/errors/excerpt.h"
#include "models/domain/codehost/diff.h"
#include <span>

namespace runboard {

/// The line of the repository at which an error was raised.
struct SourcePlace
{
    QString path;
    int line = 0;
    /// The change adds or alters that line. Absent where its diff is not known.
    std::optional<bool> isChanged;
    /// The part of the diff around it, if it is changed.
    std::vector<DiffLine> hunk;
};

/// Of the error's own file and the frames of its stack, the innermost that the change touches, or else the innermost
/// in the repository. `folder` is where its step ran, and `failures` are all of its job.
std::optional<SourcePlace> placeOf(const JobError &error, std::span<const JobError> failures, const OpenedLog &excerpt,
                                   const QString &folder, const ChangedCode &code);

} // namespace runboard
