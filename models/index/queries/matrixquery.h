#pragma once

#include "models/analysis/overview/pages.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

MatrixView matrixView(IndexedProject &project, const Scope &scope);
JobHistory jobHistory(IndexedProject &project, const Scope &scope, const HistoryChoice &choice);

CommitHistory commitHistory(IndexedProject &project, const Scope &scope, size_t most);

} // namespace runboard::indexing
