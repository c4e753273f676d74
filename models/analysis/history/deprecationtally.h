#pragma once

#include "models/analysis/history/occurrences.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/analysis/runs/mentions.h"

#include <QHash>
#include <map>

namespace runboard {

/// What has been seen of deprecated things, and which of them each job had last.
struct DeprecationTally
{
    struct Sightings
    {
        /// The latest message about it; absent for a runner label that nothing has warned of.
        std::optional<Message> example;
        RunHeader exampleRun;
        /// From the latest message that names one.
        std::optional<QDate> deadline;
        RunHeader deadlineRun;
        Occurrences seen;
        /// The jobs of runs under way.
        Occurrences live;
        /// The ids of the workflows that had it on a watched branch.
        QStringList watchedIn;
    };

    struct Use
    {
        QString subject;
        JobMention job;
    };

    /// What one job had, back to its latest execution that went far enough to warn.
    struct LatestUses
    {
        std::vector<Use> uses;
        bool isSettled = false;
        /// The workflow's latest run has this job.
        bool isCurrent = false;
    };

    /// The finished runs of one workflow. Its jobs are by `keyInWorkflow()`.
    struct Presence
    {
        QHash<QString, LatestUses> jobs;
        std::vector<Use> inLatestReports;
    };

    QHash<QString, Sightings> subjects;
    /// By workflow id: over all its runs, and over the watched ones.
    std::map<QString, Presence> anywhere;
    std::map<QString, Presence> watched;

    static DeprecationTally of(const ExplainedRun &run, bool isWatched);
    void addOlder(const DeprecationTally &older);
};

} // namespace runboard
