#pragma once

#include "models/domain/forgedata.h"

#include <QHash>

namespace runboard {

/// From the most detailed source that has both sides, else from the most detailed that has anything.
/// `commitTimes` says when each commit was first built.
std::optional<CoverageDiff> pullCoverage(const PullRequest &pull, const ForgeData &data,
                                         const QHash<QString, Time> &commitTimes);

/// Of two commits that one source has measured.
CoverageDiff coverageBetween(const CommitCoverage *base, const CommitCoverage &head);

} // namespace runboard
