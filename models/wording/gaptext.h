#pragma once

#include "models/analysis/judge/ruling.h"

namespace runboard {

/// One sentence for each kind of gap, the weightiest first.
QStringList gapSentences(const Ruling &ruling, const QList<Gap::Kind> &leftOut = {});

} // namespace runboard
