#pragma once

#include "models/analysis/patch/deprecationpatch.h"

namespace runboard {

/// "The patch changes 31 values in 30 files."
QString patchText(const DeprecationPatch &patch);
/// A line for each thing that it leaves to a person, with the reason.
QStringList leftoverLines(const DeprecationPatch &patch);

} // namespace runboard
