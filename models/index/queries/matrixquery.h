#pragma once

#include "models/analysis/overview/pages.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"
#include "models/index/engine/runselection.h"

namespace runboard::indexing {

/// Of each workflow, the latest run in view with jobs: a watched one that passed or failed, if there is one.
std::vector<ExplainedRunPtr> latestResults(IndexedProject &project, const RunSelection &inView);

MatrixView matrixView(IndexedProject &project, const Scope &scope, const MatrixChoice &choice);

} // namespace runboard::indexing
