#pragma once

#include "models/analysis/findings/track.h"
#include "models/analysis/lineage.h"
#include "models/store/runreader.h"

#include <functional>

namespace runboard {

/// Reads as many of a workflow's watched runs on one branch as its latest results depend on.
struct TrackReader
{
    RunReader &runs;
    const Lineage &lineage;
    std::function<Result<std::vector<RunPtr>>(std::vector<Run>)> explained;

    /// The latest `length` runs, and older ones while a breakage has no beginning or an older failure may still stand.
    [[nodiscard]] Result<Track> read(const Workflow &workflow, const QString &branch, size_t length) const;
};

} // namespace runboard
