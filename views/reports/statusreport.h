#pragma once

#include "models/analysis/overview/readiness.h"
#include "models/analysis/overview/scope.h"

namespace runboard {

/// What `runboard status` says of one project.
struct ProjectStatus
{
    ScopePtr scope;
    std::vector<Finding> findings;
    /// Present if a branch, a pull request or a commit was named.
    std::optional<Readiness> readiness;

    Ruling ruling() const { return readiness ? readiness->ruling : scope->judged().health(scope->now); }
    Outcome outcome() const { return ruling().outcome(); }
};

QByteArray statusText(std::span<const ProjectStatus> projects);
QByteArray statusJson(std::span<const ProjectStatus> projects);

} // namespace runboard
