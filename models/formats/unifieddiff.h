#pragma once

#include "models/domain/base/result.h"
#include "models/domain/codehost/diff.h"

namespace runboard {

inline constexpr qint64 maxDiffBytes = qint64(32) << 20;

/// What `git diff` or `diff -u` print, with or without colours. A file of another kind is an error of the kind
/// `NotFound`.
[[nodiscard]] Result<Diff> parseDiff(const QByteArray &bytes);

/// The hunks of one file, without its header.
[[nodiscard]] Result<std::vector<DiffLine>> parseHunks(const QString &hunks);

} // namespace runboard
