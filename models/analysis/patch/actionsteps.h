#pragma once

#include "models/analysis/patch/patchedfile.h"

namespace runboard {

/// One for each use, in this file, of the deprecated action or of another of its repository and version.
std::vector<PatchStep> actionSteps(const Deprecation &item, const PatchedFile &file, bool isLocked);

/// It is the `uses` of a step or of a job.
bool isUsesValue(const QStringList &path);

} // namespace runboard
