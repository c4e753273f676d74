#pragma once

#include "models/session/session.h"
#include "views/widgets/controls/placeholder.h"

namespace runboard {

/// Why there are no runs to show, and what can be done about it.
Placeholder::State whyEmpty(Session &session, const std::function<void()> &askForToken,
                            const std::function<void()> &showPulls);

} // namespace runboard
