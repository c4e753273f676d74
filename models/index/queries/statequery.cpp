#include "models/index/queries/statequery.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/findings/slowdowns.h"
#include "models/analysis/judge/latestresults.h"
#include "models/analysis/overview/scope.h"
#include "models/domain/projects/watched.h"
#include "models/index/engine/conclusions.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/follower.h"
#include "models/index/engine/runs.h"

#include <set>

namespace runboard::indexing {

namespace {

constexpr size_t runsReadAtFirst = 300;
constexpr size_t otherRunsKept = 20;
/// Enough to find the passes that tell how long a run takes.
constexpr size_t runsForAnEstimate = 100;

/// Without the attempts that started later.
ExplainedRunPtr asOf(const ExplainedRunPtr &run, Time moment)
{
    if (run->shownAttempt == 1 || run->run.started < moment)
        return run;
    int attempt = 1;
    for (const Execution &job : run->executions) {
        if (job.job.started && job.job.started < moment)
            attempt = std::max(attempt, job.job.attempt);
    }
    if (attempt >= run->shownAttempt)
        return run;
    ExplainedRun then = *run;
    then.outcome = then.run.status.outcome = attemptOutcome(*run, attempt);
    then.shownAttempt = then.run.attempt = attempt;
    then.run.live = false;
    std::erase_if(then.executions, [attempt](const Execution &job) { return job.job.attempt > attempt; });
    return std::make_shared<const ExplainedRun>(std::move(then));
}

/// Reads as many of a workflow's watched runs on one branch as its latest results depend on.
class BranchHistoryReader
{
public:
    BranchHistoryReader(IndexedProject &project, const Workflow &workflow, const QString &branch, Time until,
                        bool rollsBack)
        : m_project(project)
        , m_rollsBack(rollsBack)
        , m_branchHistory{workflow, branch}
        , m_all{.workflowIds = {workflow.id}, .created = {Time::min(), until}}
    {
    }

    /// Those whose failures may still stand.
    void digestTroubledRuns() { digestRuns(m_project, m_all, isTroubled()); }

    /// The latest runs, and older ones while a breakage has no beginning or an older failure may still stand.
    const BranchHistory &read()
    {
        for (size_t count = runsReadAtFirst;; count *= 4) {
            const std::vector<RunRow> rows =
                rowsOf(m_project, m_all, {.condition = isTested(), .limit = count, .index = "runs_by_tested"});
            std::vector<ExplainedRunPtr> older = explainedRuns(
                m_project, idsOf(std::span(rows).subspan(std::min(rows.size(), m_branchHistory.runs.size()))));
            if (m_rollsBack) {
                for (ExplainedRunPtr &run : older)
                    run = asOf(run, m_all.created.to);
            }
            m_branchHistory.runs.insert(m_branchHistory.runs.begin(), older.rbegin(), older.rend());
            m_branchHistory.settleRunsOfOneCommit();
            readOtherRuns(rows.size() == count ? rows.back().created : Time::min());
            if (rows.size() < count || !m_branchHistory.workflow.active || !dependsOnOlderRuns())
                return m_branchHistory;
        }
    }

private:
    std::string isTested()
    {
        return "tested > 0 AND tested = " + std::to_string(m_project.find(m_branchHistory.branch));
    }
    std::string isTroubled() { return isTested() + " AND status < " + std::to_string(int(Outcome::Passed)); }

    void readOtherRuns(Time since)
    {
        const RunSelection onBranch{{m_branchHistory.workflow.id}, m_branchHistory.branch, {since, m_all.created.to}};
        const std::string isOther = "trigger IN ("
            + sqlList(std::array{Trigger::Follower, Trigger::MergeQueue, Trigger::OfCommit, Trigger::Other})
            + ") AND tested <> label";
        m_branchHistory.otherRuns =
            must(m_project.storedRuns().runsWith(idsOf(rowsOf(m_project, onBranch, {isOther, otherRunsKept}))));
    }

    bool dependsOnOlderRuns()
    {
        const LatestResults latest(m_branchHistory);
        std::vector<const Streak *> streaks = latest.brokenJobs();
        if (latest.brokenWorkflow())
            streaks.push_back(latest.brokenWorkflow());
        if (!std::ranges::all_of(streaks, &Streak::lastGood))
            return true;

        digestTroubledRuns();
        QSet<std::pair<QString, QString>> replaced;
        const RunSelection older = m_all.within({Time::min(), m_branchHistory.runs.front()->run.created + 1s});
        for (const RunRow &row : rowsOf(m_project, older, {.condition = isTroubled(), .index = "runs_by_tested"})) {
            const auto [event, jobs] = m_project.digest<Troubles>(Owner::Run, row.id);
            for (const QString &job : jobs) {
                if (!replaced.contains({job, event}) && !latest.supersedes(job, event))
                    return true;
                replaced.insert({job, event});
            }
        }
        return false;
    }

    IndexedProject &m_project;
    bool m_rollsBack;
    BranchHistory m_branchHistory;
    RunSelection m_all;
};

std::vector<RunningBuild> buildsUnderway(IndexedProject &project)
{
    std::vector<Run> runs = must(project.storedRuns().runs({.subset = RunQuery::Subset::Live}));
    if (runs.empty())
        return {};
    giveBranches(project, runs);
    std::set<QString> workflows;
    for (const Run &run : runs)
        workflows.insert(run.workflowId);
    for (const QString &workflow : workflows)
        std::ranges::copy_if(must(project.storedRuns().runs({.workflowId = workflow, .limit = runsForAnEstimate})),
                             std::back_inserter(runs), std::not_fn(&Run::live));
    return runningBuilds(runs, project.project());
}

/// A pattern stands for the branches and tags that had a run in the history that a sync fetches by default.
QStringList branchesToJudge(IndexedProject &project, const Project &watching, const QString &workflowId)
{
    QStringList branches = watchedBranches(watching, workflowId);
    if (branches.removeIf(isBranchPattern) > 0) {
        Query rows(
            project.sql(),
            "SELECT DISTINCT tested FROM runs INDEXED BY runs_by_workflow WHERE project = ? AND workflow = ? AND created >= ? AND tested > 0");
        for (rows.with(project.id(), project.find(workflowId),
                       watching.marks.syncedAt.value_or(Time()) - defaultHistory);
             rows.nextRow();) {
            if (const QString branch = project.textOf(rows.integer()); isWatchedBranch(watching, workflowId, branch))
                branches.append(branch);
        }
    }
    branches.removeDuplicates();
    branches.sort();
    return branches;
}

BranchState withGrownSteps(IndexedProject &project, BranchState state)
{
    const auto jobAt = [&](const Link &link) {
        const std::vector<ExplainedRunPtr> runs = explainedRuns(project, {link.run}, RunReader::Depth::Everything);
        const Execution *job = runs.empty() ? nullptr : runs.front()->find(*link.job);
        return job ? job->job : Job();
    };
    for (Finding &finding : state.findings) {
        if (auto *slowdown = std::get_if<Slowdown>(&finding.facts))
            slowdown->step = stepThatGrew(jobAt(slowdown->quickPass), jobAt(slowdown->slowPass));
    }
    return state;
}

std::vector<BranchState> statesOf(IndexedProject &project, const Project &watching, std::optional<Time> until,
                                  bool rollsBack)
{
    std::vector<BranchState> states;
    std::vector<Workflow> workflows = project.workflows();
    std::ranges::sort(workflows, {}, &Workflow::id);
    for (Workflow &workflow : workflows) {
        if (!watching.follows(workflow.id))
            continue;
        // No service says when a workflow was deleted or disabled.
        if (rollsBack && !workflow.active)
            workflow.active =
                !rowsOf(project, {.workflowIds = {workflow.id}, .created = {*until - Days(14), Time::max()}},
                        {.limit = 1})
                     .empty();
        for (const QString &branch : branchesToJudge(project, watching, workflow.id)) {
            BranchHistoryReader reader(project, workflow, branch, until.value_or(Time::max()), rollsBack);
            const auto conclude = [&] { return withGrownSteps(project, BranchState::of(reader.read())); };
            states.push_back(until ? conclude() : conclusion<BranchState>(project, workflow.id, branch, conclude, [&] {
                reader.digestTroubledRuns();
            }));
        }
    }
    return states;
}

QStringList dormantBranches(IndexedProject &project, const ProjectState &state)
{
    QStringList dormant;
    if (std::ranges::none_of(watchedBranches(state.project), isBranchPattern))
        return dormant;
    Query rows(
        project.sql(),
        "SELECT tested, workflow, status, max(created) FROM runs WHERE project = ? AND tested > 0 GROUP BY tested, workflow ORDER BY status, 4 DESC");
    QSet<std::pair<QString, QString>> judged;
    QSet<QString> active;
    for (const BranchState &branch : state.branches) {
        judged.insert({branch.branch, branch.workflow.id});
        active.insert(branch.branch);
    }
    for (rows.with(project.id()); rows.nextRow();) {
        const QString branch = project.textOf(rows.integer());
        const QString workflow = project.textOf(rows.integer());
        const bool hasFailed = isFailure(Outcome(rows.integer()));
        if (state.project.follows(workflow) && isWatchedBranch(state.project, workflow, branch)
            && !judged.contains({branch, workflow}) && (hasFailed || !active.contains(branch)))
            dormant.append(branch);
    }
    dormant.removeDuplicates();
    return dormant;
}

bool awaitsPullRequests(IndexedProject &project)
{
    const std::string failedInQueue =
        "trigger = " + std::to_string(int(Trigger::MergeQueue)) + " AND " + sqlOutcomes("status", isFailure);
    return Query(project.sql(),
                 "SELECT 1 FROM runs INDEXED BY runs_inheriting WHERE project = ? AND inherits AND " + failedInQueue)
               .with(project.id())
               .nextRow()
        && !CodeHostOutline{project.record<CodeHostMarks>().value_or(CodeHostMarks())}.listsPulls();
}

} // namespace

ProjectState projectStateOf(IndexedProject &project, const Project &watching, std::optional<Time> until)
{
    ProjectState state{.project = watching,
                       .workflows = project.workflows(),
                       .branches = statesOf(project, watching, until, until.has_value()),
                       .storedRuns = runCount(project),
                       .running = until ? std::vector<RunningBuild>() : buildsUnderway(project),
                       .awaitsPullRequests = awaitsPullRequests(project)};
    state.dormantBranches = dormantBranches(project, state);
    return state;
}

std::vector<BranchState> branchStatesOf(IndexedProject &project, const QString &branch, std::optional<Time> before)
{
    return statesOf(project, watchingOnly(project.project(), branch), before, false);
}

std::vector<Finding> breakagesAsOf(IndexedProject &project, const ExplainedRunPtr &run)
{
    constexpr size_t runsConsulted = 60;
    const QString tested = run->run.testedBranch();
    BranchHistory history{{run->run.workflowId, run->run.workflow}, tested.isEmpty() ? run->run.branchLabel() : tested};
    if (!tested.isEmpty()) {
        const RunSelection earlier{.workflowIds = {run->run.workflowId}, .created = {Time::min(), run->run.created}};
        history.runs =
            explainedRuns(project,
                          idsOf(rowsOf(project, earlier,
                                       {.condition = "tested > 0 AND tested = " + std::to_string(project.find(tested)),
                                        .limit = runsConsulted,
                                        .index = "runs_by_tested"})));
        std::ranges::reverse(history.runs);
    }
    history.runs.push_back(run);
    history.settleRunsOfOneCommit();
    std::vector<Finding> breakages = brokenFindings(history, Observations(history), LatestResults(history));
    std::erase_if(breakages, [&](const Finding &finding) { return finding.evidence->run != run->run.id; });
    return breakages;
}

} // namespace runboard::indexing
