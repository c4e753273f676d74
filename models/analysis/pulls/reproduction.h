#pragma once

#include "models/analysis/pulls/failingstep.h"

namespace runboard {

/// One word for a POSIX shell, whatever it holds.
QString shellWord(const QString &text);

/// For a POSIX shell at the top of the repository: what runs only the failing test or checks only its file, by
/// resources/rules/runners.yml, or else the step's own script. Empty if neither is known.
/// `testNames` are the ways in which the test is spelled, and are empty for another error. `path` may be empty.
QString reproductionOf(const FailingStep &step, const QStringList &testNames, const QString &path, const Log &excerpt);

} // namespace runboard
