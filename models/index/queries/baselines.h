#pragma once

#include "models/analysis/findings/machines.h"
#include "models/analysis/judge/blame.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Gathers what the red checks of pull requests are held against. It keeps what they share.
class Baselines
{
public:
    Baselines(IndexedProject &project, const Scope &scope);

    /// `atHead` are the runs that test its head, newest first. The result must not outlive this.
    Baseline of(const PullRequest &pull, std::span<const ExplainedRunPtr> atHead);

private:
    /// Those that tell how the base branch stood when `run` was made, at the base commit, and now.
    std::vector<RunId> baseRunsFor(const Run &run, const PullRequest &pull);
    /// Newest first, each once.
    std::vector<ExplainedRunPtr> explained(const std::vector<RunId> &ids);
    void gatherSharedExcuses();

    IndexedProject &m_project;
    const Scope &m_scope;
    std::optional<BranchChecks> m_tip;
    std::map<RunId, std::vector<ExplainedRunPtr>> m_baseRuns;
    std::optional<KnownFlakes> m_flakes;
    std::vector<Outage> m_outages;
    MachineFaults m_faults;
    /// By a faulty machine's name.
    QHash<QString, QSet<QString>> m_recurringErrors;
};

} // namespace runboard::indexing
