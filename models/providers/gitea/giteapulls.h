#pragma once

#include "models/domain/codehost/pullrequest.h"
#include "models/formats/json.h"

namespace runboard::gitea {

/// Pure functions from Gitea's JSON to pull requests and their checks.

std::optional<PullRequest> parsePullRequest(const Json &body);

/// Without the statuses that Gitea writes for its own jobs, of which the runs tell more.
std::vector<Check> outsideChecksAmong(const std::vector<Json> &statuses);

/// The names of the checks that a branch's protection asks for. It names them by patterns, so a pattern stands for the
/// statuses that it matches, or else for itself.
QStringList requiredChecks(const Json &branch, const std::vector<Json> &statuses);

Inspection::Review reviewStateOf(const std::vector<Json> &reviews, const Json &branch);

} // namespace runboard::gitea
