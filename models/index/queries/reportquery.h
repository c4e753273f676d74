#pragma once

#include "models/analysis/overview/projectreport.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

ProjectReport reportOf(IndexedProject &project, const ScopePtr &scope);

} // namespace runboard::indexing
