#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// The sections of the list, in their order.
enum class OwnGroup : quint8 { NeedsYou, Waiting, Ready, Merged };

struct OwnChange
{
    PullSummary summary;
    ScopePtr scope;
    OwnGroup group = OwnGroup::Waiting;
};

/// The open pull requests of the token's owner, the pushes that have none, and what was merged in the last week. They
/// are of all projects, whichever is in view.
[[nodiscard]] Result<std::vector<OwnChange>> ownChanges(Index &index, Time now);
Result<Answer> ownChangesAnswer(Index &index, const Question &question);

} // namespace runboard
