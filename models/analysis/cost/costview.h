#pragma once

#include "models/analysis/cost/savings.h"
#include "models/analysis/history/trends.h"

namespace runboard {

/// Where the time and the money of the runs in view went, and what could be saved.
struct CostView
{
    struct Share
    {
        QString name;
        /// A job's workflow, and in a sum of projects the project.
        QString workflow;
        Spend spend;
    };

    struct Pool
    {
        QString labels;
        Histogram waits;
        /// By the local hour from Monday's midnight: the mean queue time, and how many jobs ran at once on average.
        std::array<std::optional<Seconds>, PoolTally::hoursInAWeek> queueTimes{};
        std::array<double, PoolTally::hoursInAWeek> jobsAtOnce{};
    };

    /// The workflow that takes most time, and its run whose length and path are the most usual.
    QString workflow;
    ExplainedRunPtr typicalRun;
    /// By job name, the share of that workflow's runs in which it was on the critical path.
    QHash<QString, double> pathShares;
    int timedRuns = 0;

    Spend total;
    /// Each with the most time first.
    std::vector<Share> byRunner;
    std::vector<Share> byWorkflow;
    std::vector<Share> byJob;
    std::vector<Share> byEvent;
    Trends trends;
    /// One for each point of the trends.
    std::vector<Usage> usageAlong;

    /// The largest first.
    std::vector<Saving> savings;
    /// The matrices for which nothing is advised, the costliest workflow's first.
    std::vector<Saving> unadvised;
    /// The longest queues first.
    std::vector<Pool> pools;
    std::vector<MachineRecord> machines;

    void addUsage(const QString &workflowName, const UsageTally &usage, const JobCostTally &jobs, const Prices &prices);
    /// Adds the total and the shares of another project, whose workflows are told apart by its name.
    void addSpending(const CostView &other, const QString &project);
    void addSavings(std::vector<Saving> found);
    /// `period` is that of the tally.
    void setPools(const PoolTally &tally, const std::map<QString, Histogram> &waits, TimeRange period);
    void rank();
};

/// Of these runs, the one with the most usual path. Null without a first attempt that has its jobs.
ExplainedRunPtr typicalAmong(const std::vector<ExplainedRunPtr> &runs, const JobCostTally &tally);

} // namespace runboard
