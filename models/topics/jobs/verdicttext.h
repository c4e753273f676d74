#pragma once

#include "models/analysis/matrix/verdict.h"

namespace runboard {

/// "Every gcc-14 Debug job fails (6 of 6); the other 42 pass". Empty when there is no pattern.
QString verdictSentence(const Verdict &verdict);
/// "every gcc-14 Debug job", for a verdict that has a pattern.
QString verdictSubject(const Verdict &verdict);
/// What the headline leaves out: the failures beside a pattern, or a pattern that is a small part of them.
QString verdictRemainder(const Verdict &verdict);

} // namespace runboard
