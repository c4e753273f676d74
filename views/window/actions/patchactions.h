#pragma once

#include "models/session/session.h"
#include "views/window/actions/actionbar.h"

namespace runboard {

/// For a deprecation: its corrected line, and the patch for all that are open in its project or in every one in view.
void offerPatchActions(ActionBar &bar, Session &session);

} // namespace runboard
