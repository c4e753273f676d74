#pragma once

#include "models/analysis/patch/patchedfile.h"

namespace runboard {

/// One for each value of `file` that names the retiring label. `all` are the repository's files, in which a composite
/// action or another workflow may depend on it.
std::vector<PatchStep> labelSteps(const Deprecation &item, const PatchedFile &file, std::span<const PatchedFile> all,
                                  const QStringList &requiredChecks);

} // namespace runboard
