#pragma once

#include "models/analysis/judge/sameness.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// What one run adds to the search for outages.
struct RunSpread
{
    struct Failure
    {
        JobMention job;
        Time when;
        /// Absent if it names no cause.
        std::optional<JobError> error;
        /// The first few.
        FailurePrints prints;
    };

    RunHeader run;
    /// Of stacked pull requests, the lowest.
    QString branch;
    QString author;
    bool isWatched = false;
    /// Of every attempt.
    std::vector<Failure> failures;
    /// By `jobKey()`, the jobs that passed in a later attempt, and when.
    std::map<QString, Time> retries;
    /// Every job but these passed at the first attempt. Absent where that is not known.
    std::optional<QStringList> notPassed;

    static RunSpread of(const ExplainedRun &run, bool isWatched);
};

/// A failure that has hit three branches of at least two authors, with no pass of its job since the first.
struct Outage
{
    /// Absent where it rests on the names of the jobs alone.
    std::optional<JobError> error;
    /// Oldest first.
    std::vector<JobMention> failures;
    /// The `FailurePrint::exactly()` of each failure that has spread so far.
    QStringList prints;
    int branches = 0;
    Time since;
    /// When the last of its jobs passed.
    std::optional<Time> ended;
    /// Its cause is not known, or is one that a few changes could each have brought.
    bool isProbable = false;

    /// The same for as long as it lasts.
    QString subject() const { return error ? error->key : failures.front().run.workflowId; }
    bool hasHit(const Link &job) const;
};

/// Outages are looked for in so much of the latest history, so that a week's digest has those of its week.
inline constexpr Days outagesSoughtOver(10);

/// Oldest first.
std::vector<Outage> outagesIn(std::span<const RunSpread> runs);

/// Gives each run the lowest branch of its stack of pull requests, which share their bugs. `bases` has each one's base
/// by its branch.
void joinStacks(std::span<RunSpread> runs, const QHash<QString, QString> &bases, const Project &project);

} // namespace runboard
