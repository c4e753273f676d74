#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/history/errorgroups.h"

namespace runboard {

/// The stored failures that known issues are held against.
class FailureHistory
{
public:
    virtual ~FailureHistory() = default;

    /// Of the latest occurrences of an error. An empty `branch` is any.
    virtual std::vector<Circumstances> circumstancesOf(const QString &error, TimeRange created,
                                                       const QString &branch) = 0;
    /// Null if it is not stored.
    virtual ExplainedRunPtr run(const RunId &id) = 0;
    virtual QStringList linesOf(qint64 excerpt) = 0;
    /// It outlives one query, so a pattern that was too slow is not tried again.
    virtual RuleMatcher &matcherFor(const KnownRule &rule) = 0;
};

/// Whether a rule matches one of a job's errors, which are in order with the best first.
bool matchesError(RuleMatcher &rule, FailureHistory &history, std::span<const ErrorOccurrence> errors, size_t place);

/// Tells which errors and findings the user's marks and the tracker's issues cover.
class KnownIssues
{
public:
    /// `isTrackerCurrent` is false while the token may not read issues, which may then have been closed.
    KnownIssues(FailureHistory &history, const Project &project, std::span<const TrackedIssue> tracked,
                bool isTrackerCurrent, Time now);

    bool isEmpty() const { return m_issues.empty(); }
    /// `errors` are those of one job, the best first.
    std::optional<KnownAs> ofOccurrence(std::span<const ErrorOccurrence> errors, size_t place, const QString &branch);
    void mark(std::vector<Finding> &findings);

private:
    /// A test runner names a test twice, and may cut its message in the summary.
    bool isOtherMentionKnown(std::span<const ErrorOccurrence> errors, size_t place, const QString &branch);
    std::optional<KnownAs> ofFinding(const Finding &finding, const QSet<QString> &withFindings);
    std::optional<KnownAs> ofKey(const Finding &finding) const;
    KnownAs::Standing standingOf(const KnownIssue &issue, const QString &error, const QString &branch);

    FailureHistory &m_history;
    std::vector<std::pair<KnownIssue, RuleMatcher &>> m_issues;
};

} // namespace runboard
