#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// An open one goes by its checks.
Cell pullStateCell(const PullSummary &summary);
Members pullMembers(const PullSummary &summary);
/// A row leads to its pull request.
Table pullTable(std::span<const PullSummary> pulls, const ScopePtr &scope);

/// What holds it up: its failures with their blame, its checks, coverage, deployments and runs.
[[nodiscard]] Result<DetailPtr> pullDetail(Index &index, const ScopePtr &scope, const PullSummary &summary,
                                           size_t most);

Result<Answer> pullsAnswer(Index &index, const Question &question);

} // namespace runboard
