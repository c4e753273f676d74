#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// Who started it, on what, and how long it took.
QString runFacts(const ExplainedRun &explained, std::optional<Seconds> duration);
Table artifactTable(std::span<const Artifact> artifacts);

/// Its errors with their blame, and its heatmaps.
[[nodiscard]] Result<DetailPtr> runDetail(Index &index, const ScopePtr &scope, const RunId &id, size_t most);
Result<Answer> runsAnswer(Index &index, const Question &question);

} // namespace runboard
