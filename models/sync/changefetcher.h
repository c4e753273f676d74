#pragma once

#include "models/domain/codehost/pullrequest.h"
#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Caches what places the failures of a change in its code, from the project's clone or else from the service.
/// `failing` are the runs of its head that have a failure. Failing to get any of it is no problem of the sync.
void fetchChangedCode(SyncPass &pass, const PullRequest &change, std::span<const Run> failing, const Call &call);
/// The same for the changes of the token's owner that have failed in the last day.
void fetchOwnChangedCode(SyncPass &pass, const QString &viewer, const Call &call);

/// Of these stored runs, those in which a job has failed, with their jobs.
std::vector<Run> runsWithFailures(SyncPass &pass, std::vector<Run> runs);

} // namespace runboard
