#pragma once

#include "models/providers/codecov/codecov.h"
#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// Absent where Codecov is not to be asked about this project.
std::optional<codecov::Client> codecovClient(CodeHostPass &pass);

/// The totals of the default branch's commits and of pull requests. Codecov is an extra, so its failure is a note.
void syncCodecov(CodeHostPass &pass, const Call &call);

} // namespace runboard
