#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Lists the commits between the last good and the first bad run of what has gone wrong. A run names only the last
/// commit of its push. For a breakage, it also fetches which files they changed.
void fetchSuspectCommits(SyncPass &pass, const Call &call);

} // namespace runboard
