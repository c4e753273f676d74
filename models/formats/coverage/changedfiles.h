#pragma once

#include "models/domain/codehost/coverage.h"

namespace runboard {

struct ChangedFiles
{
    /// With each changed file under its path in the diff, and the others under plain names that no changed file has.
    CoverageReport report;
    /// Those that may be in the report, but could as well be other files.
    QStringList unsettled;
    /// One match that added folders to the report's path, as (reported, changed): it could be with a namesake.
    std::optional<std::pair<QString, QString>> assumed;
};

/// Finds the files that a diff changes in a report. They are all that is known of the repository.
ChangedFiles findChangedFiles(CoverageReport report, const QStringList &changed);

} // namespace runboard
