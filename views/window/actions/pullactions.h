#pragma once

#include "models/session/accounts.h"
#include "models/session/projecteditor.h"
#include "models/session/servicerequests.h"
#include "views/window/actions/actionbar.h"

namespace runboard {

/// Re-running a pull request's flakes, and adding the project that one of its checks leads to. Its checks are fetched
/// when it is shown without them.
void offerPullActions(ActionBar &bar, ServiceRequests &requests, Accounts &accounts, ProjectEditor &editor);

} // namespace runboard
