#pragma once

#include "models/sync/syncpass.h"

namespace runboard {

enum class Evidence : quint8 { Files, FilesAndLogs };

/// What explains each workflow's latest runs: its file, and the logs of its latest failure on each watched branch.
void fetchLatestEvidence(SyncPass &pass, Evidence wanted, const Call &call);

} // namespace runboard
