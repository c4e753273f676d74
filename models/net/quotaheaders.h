#pragma once

#include "models/net/http.h"

namespace runboard {

/// The quota that a reply's headers tell of, in the spelling of GitHub, GitLab or CircleCI.
std::optional<Quota> quotaOf(const HttpReply &reply, Time now);

} // namespace runboard
