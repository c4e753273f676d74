#pragma once

#include "models/analysis/judge/observations.h"

#include "models/analysis/findings/finding.h"
#include "models/analysis/judge/blame.h"
#include <QSet>
#include <map>

namespace runboard {

/// Failures that passed on a retry, or that came in short streaks on a watched branch.
struct FlakeTally
{
    struct Flakes
    {
        JobMention latestFailure;
        std::optional<JobError> error;
        /// Stored mutes are hashes of this: the key of its first annotation that is an error.
        QString annotationKey;
        /// The ids of runs.
        QStringList retriedIn;
        QStringList streaksIn;
        Seconds rerunTime{};
        bool isIntermittentError = false;
        /// What failed, in each of the latest few times.
        std::vector<FailurePrints> occurrences;
    };

    /// By `jobKey()`, and the key of its error if that is readable.
    std::map<std::pair<QString, QString>, Flakes> jobs;

    /// Its passes on a retry.
    static FlakeTally of(const ExplainedRun &run);
    /// The short streaks of the 28 days up to the latest run. A job that is broken now is not also called flaky.
    static FlakeTally ofStreaks(const Observations &observations, std::span<const Finding> breakages);
    void addOlder(const FlakeTally &older);
    void addTo(KnownFlakes &known, KnownFlakes::Source source = KnownFlakes::Source::Close) const;
};

/// A flaky test gets a finding, and so does an error that has recurred. Other flaky jobs are grouped: shards 1 and 2
/// share a finding if they only ever flaked in the same runs.
/// `recentRuns` are the ids of each workflow's latest watched runs, by its id.
std::vector<Finding> flakyFindings(const FlakeTally &tally, const QHash<QString, QStringList> &recentRuns);

/// All of its failures are known flakes, or, where it has none that is known, all of its jobs are.
bool isKnownFlake(const Finding &breakage, const KnownFlakes &known);

} // namespace runboard
