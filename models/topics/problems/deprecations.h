#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// What to do about it, and the lines that name it.
void addDeprecation(Document &document, const Deprecation &item, size_t most);

/// The to-do list: the open ones by deadline and, in the window, then those that are done.
Result<Answer> deprecationsAnswer(Index &index, const Question &question);

} // namespace runboard
