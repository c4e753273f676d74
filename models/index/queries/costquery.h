#pragma once

#include "models/analysis/cost/costview.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

CostView costViewOf(IndexedProject &project, const Scope &scope);

} // namespace runboard::indexing
