#pragma once

#include "models/analysis/history/figures.h"
#include "models/analysis/runs/mentions.h"

#include <QHash>

namespace runboard {

/// One job of one workflow, over many runs.
struct JobStatistics
{
    JobMention latest;
    /// Results are by last attempt; times are of all attempts.
    Figures figures;
    int passesOnRetry = 0;
    /// Decided results in a row, up to the latest, that were no pass.
    int failingFor = 0;

    int runs() const { return figures.count(); }
    PassCount results() const { return figures.results(); }
};

/// By `jobKey()`.
using PassCounts = QHash<QString, PassCount>;

struct JobTally
{
    /// By `jobKey()`.
    QHash<QString, JobStatistics> jobs;

    static JobTally of(const ExplainedRun &run);
    void addOlder(const JobTally &older);

    /// The worst first.
    std::vector<JobStatistics> ranked() const;
    PassCounts passCounts() const;
};

} // namespace runboard
