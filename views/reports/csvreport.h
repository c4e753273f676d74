#pragma once

#include "models/domain/base/wholefile.h"
#include "models/index/index.h"

namespace runboard {

/// A row for each execution of a job. Columns are only ever added, at the end.
[[nodiscard]] Done writeCsvReport(Index &index, const std::vector<ScopePtr> &scopes, const Output &output);

} // namespace runboard
