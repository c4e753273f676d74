#pragma once

#include "models/domain/codehost/diff.h"
#include "models/store/logcache.h"

namespace runboard {

/// A commit's `ChangedCode` lies among its project's logs, and is pruned with them.
std::optional<ChangedCode> findChangedCode(const LogCache &cache, const QString &commit);
void keepChangedCode(const LogCache &cache, const QString &commit, const ChangedCode &code);

} // namespace runboard
