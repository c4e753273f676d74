#pragma once

#include "models/providers/common/service.h"

#include <vector>

namespace runboard {

/// Null for a key that this version does not know.
const Service *findService(const QString &key);
const Vocabulary &vocabularyOf(const QString &provider);
/// All but the sample, GitHub first.
std::vector<const Service *> realServices();

} // namespace runboard
