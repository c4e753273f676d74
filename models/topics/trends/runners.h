#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

QStringList runnerListTitles();
Members runnerMembers(const CostView &view);
/// The pools with their queues, or the machines with their failures.
Result<Answer> runnersAnswer(Index &index, const Question &question);

} // namespace runboard
