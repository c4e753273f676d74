#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// `views` has one for each scope. The largest comes first.
Table savingTable(std::span<const CostView> views, const std::vector<ScopePtr> &scopes);
Members savingMembers(const CostView &view);
Result<Answer> savingsAnswer(Index &index, const Question &question);

} // namespace runboard
