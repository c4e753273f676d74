#pragma once

#include "models/analysis/judge/outages.h"
#include "models/analysis/overview/scope.h"
#include "models/index/indexedproject.h"

namespace runboard::indexing {

/// Those of the latest days, over all workflows and branches.
std::vector<Outage> outagesOf(IndexedProject &project, const Scope &scope);

} // namespace runboard::indexing
