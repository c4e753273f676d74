#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Stores the excerpts of these jobs. Returns whether any was settled.
bool readLogs(SyncPass &pass, std::span<const Link> links, const Call &call);

/// Reads the logs of up to `most` failed jobs in the runs from `since` on, as far as the project's downloads allow, and
/// stores their excerpts. Returns whether there are more.
bool readFailedLogs(SyncPass &pass, Time since, size_t most, const Call &call);

} // namespace runboard
