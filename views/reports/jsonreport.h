#pragma once

#include "models/domain/base/wholefile.h"
#include "models/topics/output/value.h"

namespace runboard {

/// Indented, and piece by piece, so that no long list has to be in memory.
[[nodiscard]] Done writeJson(const Value &value, const Output &output);
/// For a value with no stream that can fail.
QByteArray jsonBytes(const Value &value);

} // namespace runboard
