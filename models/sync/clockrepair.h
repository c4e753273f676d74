#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Takes back the times that a sync has stored by a clock that was ahead. They would hide runs from the lists and
/// breakages from the notices until their time came.
[[nodiscard]] Done repairTimesFromTheFuture(SyncPass &pass);

} // namespace runboard
