#pragma once

#include "models/analysis/findings/trials.h"

#include <QSet>
#include <map>

namespace runboard {

/// Failures that passed on a retry, or that came in short spells on a watched branch.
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
        QStringList spellsIn;
        Seconds rerunTime{};
        bool isIntermittentError = false;
    };

    /// By `jobKey()`, and the key of its error if that is readable.
    std::map<std::pair<QString, QString>, Flakes> jobs;

    /// Its passes on a retry.
    static FlakeTally of(const ExplainedRun &run);
    /// The short spells of the 28 days up to the latest run. A job that is broken now is not also called flaky.
    static FlakeTally ofSpells(const Trials &trials, std::span<const Finding> breakages);
    void addOlder(const FlakeTally &older);
};

/// What a red check may be excused by.
struct KnownFlakes
{
    /// Their keys.
    QSet<QString> errors;
    /// By `jobKey()`, those that have flaked with no readable error.
    QSet<QString> jobs;

    void add(const FlakeTally &tally);
};

/// One an error that is confirmed, and of what is left one for jobs that only ever flaked together. `recentRuns` are
/// the ids of each workflow's latest watched runs, by its id.
std::vector<Finding> flakyFindings(const FlakeTally &tally, const QHash<QString, QStringList> &recentRuns);

/// One of the findings is a confirmed flake with this breakage's error, or, where it has none, of all its jobs.
bool isKnownFlake(const Finding &breakage, std::span<const Finding> findings);

} // namespace runboard
