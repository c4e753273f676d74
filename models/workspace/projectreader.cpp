#include "models/workspace/projectreader.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/joblayouts.h"
#include "models/store/forgerecords.h"
#include "models/store/projects.h"

namespace runboard {
namespace {

constexpr size_t latestRunsShown = 100;
constexpr size_t runsInATrack = 300;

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
    Result<Project> project = store::project(m_database, m_project.id);
    auto workflows = project.and_then([this](const Project &) { return store::workflows(m_database, m_project.id); });
    auto files = workflows.and_then([this](const auto &) { return store::workflowFiles(m_database, m_project.id); });
    if (!files)
        return failure(files.error());
    const qint64 revision = m_forge.revision;
    if (Done read = store::refresh(m_database, *project, m_forge); !read)
        return read;
    if (m_forge.revision != revision)
        m_pullIndex = PullIndex(m_forge);
    // Files are only ever added.
    if (files->size() != m_files.size() || project->preferences.axes != m_project.preferences.axes) {
        m_definitions.clear();
        m_layouts.clear();
        m_explained.clear();
    }
    m_project = std::move(*project);
    m_workflows = std::move(*workflows);
    m_files = std::move(*files);
    return {};
}

Result<ProjectState> ProjectReader::state()
{
    Result<std::vector<Run>> runs = refresh().and_then([this] { return m_runs.runs({}); });
    if (!runs)
        return failure(runs.error());

    ProjectState state{
        .project = m_project, .storedRuns = std::ssize(*runs), .running = runningBuilds(*runs, m_project)};
    state.runsUnderway = int(state.running.size());
    std::map<std::pair<QString, QString>, std::vector<Run>> watched;
    for (Run &run : *runs) {
        if (isWatched(run, m_project))
            watched[{run.workflowId, run.branch}].push_back(std::move(run));
    }
    for (auto &[key, own] : watched) {
        Result<Track> track = trackOf(std::move(own));
        if (!track)
            return failure(track.error());
        state.tracks.push_back(std::move(*track));
    }
    m_tracks = state.tracks;
    state.judge();
    return state;
}

Result<Track> ProjectReader::trackOf(std::vector<Run> runs)
{
    const auto listed = std::ranges::find(m_workflows, runs.front().workflowId, &Workflow::id);
    Track track{listed != m_workflows.end() ? *listed : Workflow{runs.front().workflowId, runs.front().workflow},
                runs.front().branch};
    // Further back only as far as it takes to find where a breakage began.
    const auto lacksBeginning = [&] {
        return std::ranges::any_of(brokenFindings(track), &QString::isEmpty, &Finding::lastGood);
    };
    for (size_t count = runsInATrack; track.runs.size() < runs.size() && (track.runs.empty() || lacksBeginning());
         count *= 4) {
        Result<std::vector<RunPtr>> latest =
            explained({runs.begin(), runs.begin() + qsizetype(std::min(count, runs.size()))}, RunReader::Depth::Jobs);
        if (!latest)
            return failure(latest.error());
        track.runs.assign(latest->rbegin(), latest->rend());
    }
    return track;
}

Result<BoardPtr> ProjectReader::board(const Filter &filter, Time now)
{
    Result<ProjectState> state = this->state();
    Result<std::vector<Run>> runs = state.and_then(
        [&](const ProjectState &) { return m_runs.runs({.since = filter.since, .number = filter.runNumber}); });
    if (!runs)
        return failure(runs.error());

    Board board{*state, m_workflows, branchesOf(*runs, m_project), filter, now};
    for (Run &run : *runs)
        name(run);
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

    return explained(std::move(*runs), RunReader::Depth::Jobs)
        .and_then([&](std::vector<RunPtr> shown) {
            board.runs = std::move(shown);
            return addForge(board);
        })
        .map([&]() -> BoardPtr {
            board.analyse();
            return std::make_shared<const Board>(std::move(board));
        });
}

Done ProjectReader::addForge(Board &board)
{
    const bool needsRuns = !m_forge.pulls.empty() || !m_forge.coverage.empty();
    return (needsRuns ? m_runs.runs({}) : std::vector<Run>()).and_then([&](std::vector<Run> runs) {
        std::erase_if(runs, [this](const Run &run) { return !m_project.follows(run.workflowId); });
        for (Run &run : runs)
            name(run);
        const ForgeAnalysis analysis(m_project, m_forge, board.filter, std::move(runs));
        return explained(analysis.runsNeeded(), RunReader::Depth::Jobs).map([&](const std::vector<RunPtr> &needed) {
            std::vector<RunPtr> others = board.runs;
            for (const Track &track : m_tracks)
                others.insert(others.end(), track.runs.begin(), track.runs.end());
            board.forge = analysis.view(needed, others);
        });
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
        if (known && known->run.revision == run.revision && known->run.workflow == run.workflow
            && known->run.pullRequest == run.pullRequest)
            results[index] = known;
        else
            unread.push_back(std::move(run));
    }
    if (const Done loaded = m_runs.loadJobs(unread, depth); !loaded)
        return failure(loaded.error());

    for (auto next = unread.begin(); RunPtr & result : results) {
        if (result)
            continue;
        const std::shared_ptr<const JobLayout> layout = layoutFor(*next);
        result = std::make_shared<const ExplainedRun>(explain(std::move(*next++), m_messages, layout));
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
    run.pullRequest = m_pullIndex.pullOf(run);
}

std::shared_ptr<const JobLayout> ProjectReader::layoutFor(const Run &run)
{
    const QStringList names = run.jobNames();
    std::shared_ptr<const JobLayout> &layout = m_layouts[QStringList{run.workflowId} + names];
    if (layout)
        return layout;

    // The file of a run with these jobs; else the workflow's latest, for as many of them as it still explains.
    auto files =
        std::ranges::find_if(m_files, [&](const WorkflowFiles &each) { return each.covers(run.workflowId, names); });
    if (files == m_files.end())
        files = std::ranges::find(m_files, run.workflowId, &WorkflowFiles::workflowId);
    std::shared_ptr<const WorkflowDefinition> &definition = m_definitions[size_t(files - m_files.begin())];
    if (!definition && files != m_files.end())
        definition = std::make_shared<const WorkflowDefinition>(run.workflowPath, files->texts);
    return layout = std::make_shared<const JobLayout>(
               layoutOf(names, definition, m_project.preferences.axes.value(run.workflowId)));
}

} // namespace runboard
