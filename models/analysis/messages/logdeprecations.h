#pragma once

#include "models/domain/runs/run.h"
#include "models/formats/log.h"

namespace runboard {

/// The first few different warnings that something is deprecated, for a service that has no annotations.
std::vector<int> deprecationLines(const Log &log);
QList<Annotation> deprecationsIn(const Log &log);

} // namespace runboard
