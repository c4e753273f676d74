#pragma once

#include "models/domain/codehost/pullrequest.h"

namespace runboard {

/// `listed`, with the finished ones of `stored` that it lacks. A commit's checks are replaced but never withdrawn, so
/// the service has expired those.
std::vector<Check> withExpiredChecks(std::vector<Check> listed, const std::vector<Check> &stored);

} // namespace runboard
