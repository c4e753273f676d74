#pragma once

#include "models/analysis/findings/machines.h"
#include "models/index/indexedproject.h"

namespace runboard::indexing {

/// Over all workflows and branches, as a machine serves them all.
std::vector<MachineRecord> machinesOf(IndexedProject &project, Time now);

} // namespace runboard::indexing
