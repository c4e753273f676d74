#pragma once

#include "models/analysis/overview/scope.h"
#include "models/index/engine/runselection.h"

namespace runboard::indexing {

Scope scopeOf(IndexedProject &project, const Filter &filter, Time now);

RunSelection runsInView(IndexedProject &project, const Scope &scope);

} // namespace runboard::indexing
