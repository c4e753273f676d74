#pragma once

#include "models/analysis/errors/excerpt.h"
#include "models/analysis/runs/lastpass.h"
#include "models/sync/pass/syncpass.h"

namespace runboard {

[[nodiscard]] Result<OpenedLog> openLog(SyncPass &pass, const Link &job, const Call &call);

[[nodiscard]] Result<Comparison> compareWithPass(SyncPass &pass, const Link &job, const Link &lastPass,
                                                 const Call &call);

} // namespace runboard
