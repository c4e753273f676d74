#pragma once

#include "models/domain/run.h"

#include <span>

namespace runboard {

/// For a service that does not name superseded runs. If a later run of the same workflow and branch, on another commit,
/// began in the moments before `run` was cancelled, its cancelled jobs that have no cause get a note saying so.
void inferSupersession(Run &run, std::span<const Run> others);

} // namespace runboard
