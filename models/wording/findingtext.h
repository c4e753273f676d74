#pragma once

#include "models/analysis/findings/finding.h"
#include "models/wording/summary.h"

namespace runboard {

/// "Broken".
QString findingKindText(Finding::Kind kind);
/// What it is, and then since when and why. The headline has no full stop.
Summary findingText(const Finding &finding);
/// Of a breakage: what fails, without where.
QString diagnosisText(const Finding &finding);

} // namespace runboard
