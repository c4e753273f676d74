#pragma once

#include "models/analysis/findings/knownissues.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// A project's known issues, on its indexed failures.
class IndexedKnownIssues : private FailureHistory
{
public:
    IndexedKnownIssues(IndexedProject &project, Time now);

    /// By its latest occurrence.
    std::optional<KnownAs> ofError(qint64 error);
    void mark(std::vector<Finding> &findings);
    RuleMatches errorsMatching(const KnownRule &rule);
    /// The tracker's issues whose rules cannot be used.
    std::vector<CodeHostOutline::UnusableRule> unusableRules();

private:
    std::vector<Circumstances> circumstancesOf(const QString &error, TimeRange created, const QString &branch) override;
    ExplainedRunPtr run(const RunId &id) override;
    QStringList linesOf(qint64 excerpt) override;
    RuleMatcher &matcherFor(const KnownRule &rule) override;

    IndexedProject &m_project;
    std::vector<TrackedIssue> m_tracked;
    KnownIssues m_issues;
};

} // namespace runboard::indexing
