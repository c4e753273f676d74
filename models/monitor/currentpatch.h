#pragma once

#include "models/analysis/patch/deprecationpatch.h"
#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Against the default branch as it is now: its workflows, and the workflows and actions in the repository that they
/// use.
[[nodiscard]] Result<DeprecationPatch> currentPatch(SyncPass &pass, std::span<const Deprecation> items,
                                                    const Call &call);

} // namespace runboard
