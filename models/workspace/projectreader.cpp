#include "models/workspace/projectreader.h"

#include "models/analysis/axisinference.h"
#include "models/analysis/runsummary.h"
#include "models/store/projects.h"

#include <set>

namespace runboard {
namespace {

constexpr size_t latestRunsShown = 100;

QStringList branchesOf(const std::vector<Run> &runs, const Project &project)
{
    QStringList branches{project.defaultBranch};
    for (const Run &run : runs) {
        if (project.follows(run.workflowId))
            branches.append(run.branchLabel());
    }
    branches.removeDuplicates();
    branches.removeAll(QString());
    return branches;
}

} // namespace

ProjectReader::ProjectReader(Database &database, const Project &project)
    : m_database(database)
    , m_project(project)
    , m_runs(database, project)
{
}

Done ProjectReader::refresh()
{
    return store::project(m_database, m_project.id)
        .and_then([this](Project project) {
            m_project = std::move(project);
            return store::workflows(m_database, m_project.id);
        })
        .map([this](std::vector<Workflow> workflows) { m_workflows = std::move(workflows); });
}

Result<ProjectState> ProjectReader::state()
{
    Result<std::vector<Run>> runs = refresh().and_then([this] { return m_runs.runs({}); });
    if (!runs)
        return failure(runs.error());

    ProjectState state{.project = m_project, .storedRuns = std::ssize(*runs)};
    std::set<QString> settled;
    for (const Workflow &workflow : m_workflows) {
        if (!workflow.active)
            settled.insert(workflow.id);
    }
    for (Run &run : *runs) {
        state.runsUnderway +=
            isUnderway(run.status.outcome) && run.details != Details::Gone && m_project.follows(run.workflowId);
        if (!isWatched(run, m_project) || settled.contains(run.workflowId))
            continue;
        // Only its jobs tell a timeout from a cancellation.
        const auto latest = explained({run}, RunReader::Depth::Jobs);
        if (!latest)
            return failure(latest.error());
        const Outcome outcome = latest->front()->outcome;
        if (!isDecided(outcome))
            continue;
        settled.insert(run.workflowId);
        if (isFailure(outcome))
            state.failingWorkflows.append(latest->front()->run.workflow);
        state.outcome = state.failingWorkflows.isEmpty() ? Outcome::Passed : Outcome::Failed;
    }
    return state;
}

Result<BoardPtr> ProjectReader::board(const Filter &filter, Time now)
{
    Result<ProjectState> state = this->state();
    Result<std::vector<Run>> runs = state.and_then(
        [&](const ProjectState &) { return m_runs.runs({.since = filter.since, .number = filter.runNumber}); });
    if (!runs)
        return failure(runs.error());

    Board board{*state, m_workflows, branchesOf(*runs, m_project), filter, now};
    runs = filtered(std::move(*runs), m_project, filter);
    if (runs->empty() && filter.fallBackToLatest && filter.since) {
        runs = m_runs.runs({});
        if (!runs)
            return failure(runs.error());
        board.branches = branchesOf(*runs, m_project);
        runs = filtered(std::move(*runs), m_project, filter);
        runs->resize(std::min(runs->size(), latestRunsShown));
        board.beyondPeriod = !runs->empty();
    }

    return explained(std::move(*runs), RunReader::Depth::Jobs).map([&](std::vector<RunPtr> shown) -> BoardPtr {
        board.runs = std::move(shown);
        board.analyse();
        return std::make_shared<const Board>(std::move(board));
    });
}

Result<RunPtr> ProjectReader::run(const RunId &id)
{
    return refresh()
        .and_then([&] { return m_runs.runs({.id = id}); })
        .and_then([this](std::vector<Run> runs) { return explained(std::move(runs), RunReader::Depth::Everything); })
        .map([](const std::vector<RunPtr> &runs) { return runs.empty() ? nullptr : runs.front(); });
}

Result<std::vector<RunPtr>> ProjectReader::explained(std::vector<Run> runs, RunReader::Depth depth)
{
    std::vector<RunPtr> results(runs.size());
    std::vector<Run> unread;
    for (size_t index = 0; index < runs.size(); ++index) {
        Run &run = runs[index];
        name(run);
        const RunPtr known = depth == RunReader::Depth::Jobs ? m_explained[run.id].lock() : nullptr;
        if (known && known->run.revision == run.revision && known->run.workflow == run.workflow)
            results[index] = known;
        else
            unread.push_back(std::move(run));
    }
    if (const Done loaded = m_runs.loadJobs(unread, depth); !loaded)
        return failure(loaded.error());

    for (auto next = unread.begin(); RunPtr & result : results) {
        if (result)
            continue;
        ExplainedRun run = explain(std::move(*next++), m_messages);
        run.layout = layoutFor(run);
        run.summary = summarize(run, run.run.attempt);
        result = std::make_shared<const ExplainedRun>(std::move(run));
        if (depth == RunReader::Depth::Jobs)
            m_explained[result->run.id] = result;
    }
    return results;
}

void ProjectReader::name(Run &run) const
{
    const auto workflow = std::ranges::find(m_workflows, run.workflowId, &Workflow::id);
    if (workflow != m_workflows.end() && !workflow->name.isEmpty())
        run.workflow = workflow->name;
}

std::shared_ptr<const JobLayout> ProjectReader::layoutFor(const ExplainedRun &run)
{
    QStringList names;
    for (const Execution &job : run.executions)
        names.append(job.job.name);
    names.sort();
    names.removeDuplicates();
    std::shared_ptr<const JobLayout> &layout = m_layouts[names];
    if (!layout)
        layout = std::make_shared<const JobLayout>(inferMatrices(names));
    return layout;
}

} // namespace runboard
