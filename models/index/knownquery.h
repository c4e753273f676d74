#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/history/errorgroups.h"
#include "models/analysis/overview/scope.h"
#include "models/index/indexedproject.h"
#include <QSet>

namespace runboard::indexing {

/// Tells which errors and findings the user's marks and the tracker's issues cover.
class KnownIssues
{
public:
    KnownIssues(IndexedProject &project, Time now);

    /// By its latest occurrence.
    std::optional<KnownAs> ofError(qint64 error);
    void mark(std::vector<Finding> &findings);

private:
    /// `errors` are those of one job, the best first.
    std::optional<KnownAs> ofOccurrence(std::span<const ErrorOccurrence> errors, size_t place, const QString &branch);
    /// A runner names a test twice, and may cut its message in the summary.
    bool isOtherMentionKnown(std::span<const ErrorOccurrence> errors, size_t place, const QString &branch);
    std::optional<KnownAs> ofFinding(const Finding &finding, const QSet<QString> &withFindings);
    std::optional<KnownAs> ofKey(const Finding &finding) const;
    KnownAs::Standing standingOf(const KnownIssue &issue, const QString &error, const QString &branch);

    IndexedProject &m_project;
    std::vector<std::pair<KnownIssue, RuleMatcher &>> m_issues;
};

RuleMatches errorsMatching(IndexedProject &project, const KnownRule &rule);

/// The tracker's issues whose rules cannot be used, each with its number.
std::vector<CodeHostOutline::UnusableRule> unusableRulesOf(IndexedProject &project);

} // namespace runboard::indexing
