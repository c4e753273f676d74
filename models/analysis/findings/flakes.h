#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/runs/explainedrun.h"

#include <map>

namespace runboard {

/// The jobs that failed and then passed in a later attempt.
struct FlakeTally
{
    struct Flakes
    {
        JobMention latestFailure;
        std::optional<JobError> error;
        /// Stored mutes are hashes of this: the key of its first annotation that is an error.
        QString annotationKey;
        /// Newest first.
        QStringList runIds;
        Seconds rerunTime{};
    };

    /// By `jobKey()`.
    std::map<QString, Flakes> jobs;

    static FlakeTally of(const ExplainedRun &run);
    void addOlder(const FlakeTally &older);
};

/// The most frequent first. Jobs that only ever flaked together are one finding.
std::vector<Finding> flakyFindings(const FlakeTally &tally);

} // namespace runboard
