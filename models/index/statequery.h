#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/index/indexedproject.h"

namespace runboard::indexing {

ProjectState projectStateOf(IndexedProject &project);

} // namespace runboard::indexing
