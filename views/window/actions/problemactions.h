#pragma once

#include "models/index/queries.h"
#include "models/session/projecteditor.h"
#include "views/window/actions/actionbar.h"

namespace runboard {

/// Sharing a problem, marking it as known and muting it. Nothing is ever posted from here.
void offerProblemActions(ActionBar &bar, Queries &queries, ProjectEditor &editor);

} // namespace runboard
