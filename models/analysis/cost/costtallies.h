#pragma once

#include "models/analysis/cost/prices.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/runs/statistics.h"
#include <map>

namespace runboard {

/// The runner time of some executions on one kind of runner.
struct Usage
{
    Seconds runnerTime{};
    /// Each execution is rounded up.
    qint64 billedMinutes = 0;
    /// Of jobs that were cancelled or timed out, or failed and then passed on a re-run.
    Seconds thrownAway{};

    void add(const Usage &other);
};

/// `Usage` on any runners, at their prices.
struct Spend
{
    Usage usage;
    double usd = 0;
    Seconds unpricedTime{};

    void add(const Usage &more, std::optional<double> price);
    void add(const Spend &other);
    bool isPriced() const { return unpricedTime < usage.runnerTime; }
};

struct UsageTally
{
    /// By labels, `pricePeriodAt()` and event.
    std::map<std::tuple<QString, int, QString>, Usage> usage;

    static UsageTally of(const ExplainedRun &run);
    void addOlder(const UsageTally &older);
};

struct JobCostTally
{
    /// Each execution is of the first kind that fits, and each saving draws on kinds of its own, so none counts twice.
    enum class Kind : quint8 { FlakeRerun, Stopped, ScheduledFailure, Unwatched, Other };

    struct JobCost
    {
        /// By kind, labels and `pricePeriodAt()`.
        std::map<std::tuple<Kind, QString, int>, Usage> usage;
        /// The runner times of the executions that were `Stopped`.
        Histogram stops;
        int passes = 0;
        Seconds timeOfPasses{};
        Seconds longestPass{};
        int timesOnPath = 0;

        /// With no `kinds`, all.
        Spend spend(const Prices &prices, std::initializer_list<Kind> kinds = {}) const;
        Seconds usualPass() const { return timeOfPasses / std::max(1, passes); }
    };

    /// By name, within one workflow.
    QHash<QString, JobCost> jobs;
    /// The first attempts that passed or failed, which are those whose paths count.
    int timedRuns = 0;
    int runsWithFlakeReruns = 0;

    static JobCostTally of(const ExplainedRun &run, bool isWatched);
    void addOlder(const JobCostTally &older);
};

/// How busy each pool of runners was.
struct PoolTally
{
    static constexpr int hoursInAWeek = 168;

    struct Hour
    {
        /// Of the jobs that began to wait in it.
        int jobs = 0;
        Seconds queueTime{};
        /// The runner time that fell into it.
        Seconds busy{};
    };

    /// By labels, and by the hour from Monday's midnight in UTC.
    std::map<QString, std::map<int, Hour>> pools;

    static int hourOf(Time time);
    static PoolTally of(const ExplainedRun &run);
    void addOlder(const PoolTally &older);
};

/// What the savings need of one run: when its jobs ran, and what they caught.
struct RunLoad
{
    /// A job of the first attempt that ran to its end, in seconds from the run's creation.
    struct Stretch
    {
        QString job;
        QString labels;
        int pricePeriod = 0;
        Seconds from{};
        Seconds to{};
    };

    /// A failure that no re-run undid, and that is no gate's, no machine's and no time limit's.
    struct Catch
    {
        QString job;
        JobId id{};
        /// Its first error's symptom and key; empty if it has no readable one.
        QString symptom;
        QString errorKey;
    };

    /// Only of a run that is not watched, as one that is may have to finish.
    std::vector<Stretch> stretches;
    std::vector<Catch> catches;
    /// The jobs that were stopped or skipped, which say nothing.
    QStringList undecided;

    static RunLoad of(const ExplainedRun &run, bool isWatched);
};

} // namespace runboard
