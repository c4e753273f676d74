#pragma once

#include "models/index/index.h"
#include "models/topics/changes/changeanswer.h"

namespace runboard {

inline constexpr qsizetype mostWhyBytes = 8000;

/// Markdown on what fails in each scope's branches or run, with the most important first.
[[nodiscard]] Result<QByteArray> whyReport(Index &index, std::vector<ScopePtr> scopes);
/// The same for one commit, with whose each failure is.
[[nodiscard]] Result<QByteArray> whyReport(Index &index, const ChangeAnswer &answer);

} // namespace runboard
