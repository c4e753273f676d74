#pragma once

#include "models/analysis/matrix/verdict.h"

namespace runboard {

/// "Every gcc-14 Debug job fails (6 of 6); the other 42 pass". Empty when there is no pattern.
QString verdictSentence(const Verdict &verdict);
/// "Also failing, unexplained: …", beside a pattern.
QString verdictRemainder(const Verdict &verdict);

} // namespace runboard
