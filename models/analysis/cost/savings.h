#pragma once

#include "models/analysis/cost/cellcover.h"
#include "models/analysis/cost/costtallies.h"
#include "models/analysis/findings/machines.h"
#include "models/analysis/findings/projectstate.h"

namespace runboard {

/// What one change to one workflow would have saved.
struct Saving
{
    enum class Kind : quint8 { Matrix, Superseded, Timeout, AlwaysRed, Flakes, Shards };

    Kind kind = Kind::Matrix;
    QString workflow;
    QStringList jobs;
    Spend spend;
    /// By how much a run would end sooner, at most.
    Seconds wait{};
    /// Cells, runs or executions.
    int count = 0;
    /// All cells; or all shards.
    int outOf = 0;
    /// The longest pass and the limit to set; or the slowest shard and the mean one; or how long it has been red.
    Seconds length{};
    Seconds advised{};
    /// Of a matrix.
    CellCover cover;
    bool isOnlyOnPullRequests = false;
    std::optional<Link> evidence;
};

/// The name in reports, which never changes.
QString savingKindKey(Saving::Kind kind);

/// One run as the index lists it.
struct RunOutline
{
    RunId id;
    Time created;
    Seconds duration{};
    QString branch;
    /// Empty if it is watched.
    QString commit;
    Outcome outcome = Outcome::Unknown;
    Trigger trigger = Trigger::Other;
    bool isWatched = false;
    /// Otherwise it is only history.
    bool isInView = false;
    std::function<RunLoad()> load;
};

/// What a workflow's savings are worked out from.
struct WorkflowCosts
{
    Workflow workflow;
    /// Of the runs in view.
    JobCostTally jobs;
    /// Oldest first.
    std::vector<RunOutline> runs;
    /// Its latest run with all its jobs, and its typical one. Either may be null.
    ExplainedRunPtr latest;
    ExplainedRunPtr typical;
    /// The jobs that ran in the older two thirds of `runs`.
    QSet<QString> olderJobs;

    size_t olderRunCount() const { return runs.size() * 2 / 3; }
};

/// What holds for all workflows.
struct SavingContext
{
    const ProjectState &state;
    Prices prices;
    /// The confirmed flakes.
    std::vector<Finding> flakes;
    MachineFaults faults;
    QStringList requiredChecks;
    Time now;
};

/// Among them is a `Matrix` one that is not advisable, where there are cells and none should go.
std::vector<Saving> savingsOf(const WorkflowCosts &costs, const SavingContext &context);

} // namespace runboard
