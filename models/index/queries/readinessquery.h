#pragma once

#include "models/analysis/overview/readiness.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// It fails for a commit that no stored run, or more than one commit, begins with.
[[nodiscard]] Result<Readiness> readinessOf(IndexedProject &project, const Scope &scope, const ReadinessChoice &choice);

} // namespace runboard::indexing
