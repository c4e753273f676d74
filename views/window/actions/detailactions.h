#pragma once

#include "models/session/session.h"
#include "views/window/actions/actionbar.h"

namespace runboard {

/// With the actions for every kind of subject.
ActionBar *newActionBar(Session &session);

} // namespace runboard
