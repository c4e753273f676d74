#pragma once

#include "models/providers/forge.h"
#include "models/providers/github/githubapi.h"

namespace runboard::github {

/// Inspects many pull requests a query, and cuts a query that is too heavy to a third.
std::vector<Result<Inspection>> inspectByGraphQl(const GitHubApi &api, std::span<const PullRequest> pulls,
                                                 const Call &call);

} // namespace runboard::github
