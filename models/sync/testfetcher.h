#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Stores the test reports of up to `most` runs, as far as the project's downloads allow: failed runs and watched ones
/// first. Returns whether there are more.
bool readTestReports(SyncPass &pass, size_t most, const Call &call);

/// For a run that the user has opened, whatever the project's downloads.
[[nodiscard]] Done readTestReportsOf(SyncPass &pass, const RunId &run, const Call &call);

} // namespace runboard
