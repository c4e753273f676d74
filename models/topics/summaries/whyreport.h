#pragma once

#include "models/index/index.h"

namespace runboard {

inline constexpr qsizetype mostWhyBytes = 8000;

/// Markdown on what fails in each scope's branches, run or pull request, with the most important first.
[[nodiscard]] Result<QByteArray> whyReport(Index &index, std::vector<ScopePtr> scopes);

} // namespace runboard
