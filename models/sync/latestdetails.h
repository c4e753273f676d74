#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

enum class LatestDetails : quint8 { Files, FilesAndLogs };

/// What explains each workflow's latest runs: its file, and the logs of its latest failure on each watched branch.
void fetchLatestDetails(SyncPass &pass, LatestDetails wanted, const Call &call);

} // namespace runboard
