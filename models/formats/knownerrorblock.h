#pragma once

#include "models/domain/base/result.h"
#include "models/domain/projects/knownissue.h"

namespace runboard {

/// The last fenced block of an issue's Markdown that names `ErrorMessage` or `ErrorPattern` and is marked as JSON, or
/// is not marked. Empty without one.
QString knownErrorBlockIn(const QString &markdown);

[[nodiscard]] Result<KnownRule> parseKnownErrorBlock(const QString &block);
/// Without its fence.
QString knownErrorBlockOf(const KnownRule &rule);

} // namespace runboard
