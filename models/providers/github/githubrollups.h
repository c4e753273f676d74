#pragma once

#include "models/domain/codehost/checksurvey.h"
#include "models/domain/codehost/pullrequest.h"
#include "models/providers/github/githubapi.h"

namespace runboard::github {

/// Inspects many pull requests a query, as many as have worked before.
std::vector<Result<Inspection>> inspectByGraphQl(const GitHubApi &api, SyncHints &hints,
                                                 std::span<const PullRequest> pulls, const Call &call);

/// None if the server has no GraphQL that answers.
std::vector<Result<CheckOutline>> outlinesByGraphQl(const GitHubApi &api, const QStringList &commits, const Call &call);

} // namespace runboard::github
