#pragma once

#include "models/formats/coverage/comparison.h"
#include "models/sync/pass/syncpass.h"

/// The ways in to syncing pull requests, deployments and coverage. They do nothing for a provider without a `CodeHost`.
namespace runboard::codehost {

struct Terms
{
    bool thorough = false;
    /// The quota is small.
    bool frugal = false;
    /// It leaves downloads for later passes.
    bool inBackground = false;
};

void syncReviews(SyncPass &pass, Terms terms, const Call &call);
/// Returns whether downloads were left for later.
bool syncCoverage(SyncPass &pass, Terms terms, const Call &call);

/// The checks of one pull request, because the user has opened it.
[[nodiscard]] Done inspectPull(SyncPass &pass, qint64 number, const Call &call);

/// Adds files and lines to a pull request's totals or to those of two commits, as far as their source has any.
[[nodiscard]] Result<ComparisonPtr> compareLines(SyncPass &pass, const CoverageDiff &totals, std::optional<qint64> pull,
                                                 const Call &call);

} // namespace runboard::codehost
