#pragma once

#include "models/analysis/findings/machines.h"
#include "models/analysis/judge/outages.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Over all workflows and branches, as a machine serves them all.
std::vector<MachineRecord> machinesOf(IndexedProject &project, Time now);

/// Those of the latest days, over all workflows and branches.
std::vector<Outage> outagesOf(IndexedProject &project, const Scope &scope);

} // namespace runboard::indexing
