#pragma once

#include "models/domain/base/result.h"

#include <QByteArray>

namespace runboard {

inline constexpr qint64 maxUnpackedFileBytes = qint64(64) << 20;
inline constexpr qint64 maxUnpackedBytes = qint64(256) << 20;

/// Calls `visit` with each file of a zip or tar whose path is `wanted`, in memory and one at a time.
/// What is no archive is one file, called `name`.
[[nodiscard]] Done forEachArchivedFile(const QByteArray &bytes, const QString &name,
                                       const std::function<bool(const QString &)> &wanted,
                                       const std::function<void(const QString &, const QByteArray &)> &visit,
                                       qint64 maxFileBytes = maxUnpackedFileBytes);

} // namespace runboard
