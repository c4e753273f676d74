#pragma once

#include "models/analysis/overview/overview.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

std::vector<Deprecation> deprecationsInView(IndexedProject &project, const Scope &scope);
std::vector<Finding> findingsInView(IndexedProject &project, const Scope &scope, std::vector<Deprecation> deprecations);

/// The outside checks at the tip of the default branch, the worst first.
BranchChecks tipOf(IndexedProject &project);

/// Puts an `Overview` together, a project at a time.
class OverviewBuilder
{
public:
    explicit OverviewBuilder(const std::vector<ScopePtr> &scopes);

    /// If it throws, it has changed nothing.
    void add(IndexedProject &project, const ScopePtr &scope);
    Overview finish() &&;

private:
    /// One project's old runs would skew the figures of all.
    bool counts(const Scope &scope) const { return m_isOfOneProject || !scope.beyondPeriod; }

    bool m_isOfOneProject;
    Overview m_overview;
    std::vector<Figures> m_figures;
};

} // namespace runboard::indexing
