#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

Result<Answer> cancellationsAnswer(Index &index, const Question &question);

} // namespace runboard
