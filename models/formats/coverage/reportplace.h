#pragma once

#include "models/domain/codehost/coverage.h"

namespace runboard {

/// In a monorepo each module's report has paths from that module, and only its own place says which it is. This adds
/// the module to each path. `place` is the report's path in its archive, and `leg` the name of its artifact, if any.
CoverageReport withinModule(CoverageReport report, const QString &place, const QString &leg);

} // namespace runboard
