#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// The files that explain each workflow's latest runs.
void fetchLatestFiles(SyncPass &pass, const Call &call);

} // namespace runboard
