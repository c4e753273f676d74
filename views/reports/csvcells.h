#pragma once

#include "models/domain/base/timestamps.h"

namespace runboard {

/// Excel takes a file for UTF-8 only if it begins with a byte order mark.
inline constexpr auto csvStart = "\xef\xbb\xbf";

/// Always quoted, as spreadsheets also split at semicolons.
QString csvText(const QString &text);
/// The one form that spreadsheets take for a date in every locale.
QString csvTime(std::optional<Time> time);

} // namespace runboard
