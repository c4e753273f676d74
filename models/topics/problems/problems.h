#pragma once

#include "models/analysis/overview/attention.h"
#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

QString problemGroupText(ProblemGroup group);

/// Everything that is wrong: the findings by urgency, the tests that have recovered, and the errors that no finding
/// has.
Result<Answer> problemsAnswer(Index &index, const Question &question);

} // namespace runboard
