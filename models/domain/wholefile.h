#pragma once

#include "models/domain/result.h"

#include <functional>

namespace runboard {

/// Takes the next piece of a file.
using Output = std::function<void(const QByteArray &)>;

/// Replaces `path` only once all that `produce` gives is written. An empty path is standard output.
[[nodiscard]] Done writeWholeFile(const std::function<Done(const Output &)> &produce, const QString &path);
[[nodiscard]] Done writeWholeFile(const QByteArray &bytes, const QString &path);

} // namespace runboard
