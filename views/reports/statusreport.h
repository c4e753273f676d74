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

    /// Failed, passed or unknown. A branch goes by its latest results, whichever commits they are of.
    Outcome outcome() const
    {
        return readiness && readiness->branch.isEmpty() ? readiness->outcome() : scope->judged().outcome(scope->now);
    }
};

QByteArray statusText(std::span<const ProjectStatus> projects);
QByteArray statusJson(std::span<const ProjectStatus> projects);

/// A text report begins with these too.
QStringList headingLines(const Scope &scope);
QStringList findingLines(const Scope &scope, const std::vector<Finding> &findings);

} // namespace runboard
