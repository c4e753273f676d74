#pragma once

#include "models/domain/base/result.h"
#include "models/formats/coverage/comparison.h"

namespace runboard {

/// Paths on disk. A report may be in an archive.
struct CoverageFiles
{
    QString base;
    /// Several are merged as legs.
    QStringList head;
    QString diff;
};

/// Gives each file its part: a diff by its content, and of two reports the older as the base.
CoverageFiles assignCoverageFiles(QStringList paths);

/// An error names the file, the place and the cause.
[[nodiscard]] Result<CoverageComparison> compareCoverageFiles(const CoverageFiles &files);

} // namespace runboard
