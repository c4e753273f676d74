#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

Table deploymentTable(std::span<const Deployed> deployments, const ScopePtr &scope);
Table checkTable(std::span<const PullCheck> checks, const QString &baseBranch, const ScopePtr &scope);
Members checkMembers(const PullCheck &check);

/// Each environment's latest deployment. A report also has other services' checks on the default branch.
Result<Answer> deploymentsAnswer(Index &index, const Question &question);

} // namespace runboard
