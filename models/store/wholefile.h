#pragma once

#include "models/domain/result.h"

#include <QByteArray>

namespace runboard {

/// Replaces `path` only once all of it is written. An empty path is standard output.
[[nodiscard]] Done writeWholeFile(const QByteArray &bytes, const QString &path);

} // namespace runboard
