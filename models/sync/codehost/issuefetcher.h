#pragma once

#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// The issues that hold rules for known errors, and the states of those that the user's marks name.
void syncTrackedIssues(CodeHostPass &pass, const Call &call);

} // namespace runboard
