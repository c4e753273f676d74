#pragma once

#include "models/analysis/overview/destinations.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// The project, runs, jobs and pull requests that `text` could mean.
std::vector<Destination> destinationsIn(IndexedProject &project, const QString &text);

} // namespace runboard::indexing
