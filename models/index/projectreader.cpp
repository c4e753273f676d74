#include "models/index/projectreader.h"

#include "models/index/trackreader.h"
#include "models/store/projects.h"

namespace runboard {
namespace {

constexpr size_t latestRunsShown = 100;
constexpr size_t runsInATrack = 300;
constexpr size_t runsInAFirstTrack = 10;
constexpr size_t runsInAFirstLook = 40;
/// Enough to find the passes that tell how long a run takes.
constexpr size_t runsForAnEstimate = 100;
constexpr size_t boardsRemembered = 2;
constexpr auto boardLife = 10min;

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

/// All of a project on which more than its findings depend.
auto analysedPartOf(const Project &project)
{
    return std::tie(project.defaultBranch, project.ownDefaultBranches, project.chosenWorkflows,
                    project.preferences.watchedBranches, project.preferences.coverage.smallestDrop);
}

/// A period is the same if it is as long.
auto viewOf(const Filter &filter, Time now)
{
    return std::tuple(filter.workflowIds, filter.branch, filter.runNumber, filter.pullRequest, filter.fallBackToLatest,
                      filter.since ? now - *filter.since : Seconds::max());
}

} // namespace

ProjectReader::ProjectReader(Database &database, const Project &project, std::shared_ptr<Catalog> catalog)
    : m_database(database)
    , m_project(project)
    , m_catalog(std::move(catalog))
    , m_runs(database, project)
    , m_explainer(database, project)
{
}

Done ProjectReader::refresh()
{
    // The revision first: what is read after it can only be newer.
    const Result<qint64> revision = m_runs.revision();
    Result<Project> project = revision.and_then([this](qint64) { return store::project(m_database, m_project.id); });
    auto workflows = project.and_then([this](const Project &) { return store::workflows(m_database, m_project.id); });
    auto files = workflows.and_then([this](const auto &) { return store::workflowFiles(m_database, m_project.id); });
    if (!files)
        return failure(files.error());
    const bool hasChanged = m_explainer.useLayouts(*files, project->preferences.axes) || *revision != m_revision
        || *workflows != m_workflows || analysedPartOf(*project) != analysedPartOf(m_project);
    m_revision = *revision;
    m_project = std::move(*project);
    m_workflows = std::move(*workflows);
    if (hasChanged) {
        m_state.reset();
        outdateBoards();
    }
    if (const Done forge = m_hasLineage ? refreshForge() : Done(); !forge || m_state)
        return forge;
    return refreshLineage(*files);
}

Done ProjectReader::refreshLineage(const std::vector<WorkflowFiles> &files)
{
    const Result<std::set<Trigger>> triggers = m_runs.triggers();
    if (!triggers)
        return failure(triggers.error());
    m_hasLineage = triggers->contains(Trigger::Follower) || triggers->contains(Trigger::MergeQueue);
    if (!m_hasLineage)
        return {};

    QHash<QString, FollowRule> rules;
    for (const Workflow &workflow : triggers->contains(Trigger::Follower) ? m_workflows : std::vector<Workflow>()) {
        if (const auto latest = std::ranges::find(files, workflow.id, &WorkflowFiles::workflowId);
            latest != files.end())
            rules.insert(workflow.id, parseFollowRule(latest->texts.value(workflow.path)));
    }
    return refreshForge().and_then([this] { return m_catalog->runs(m_database, m_project); }).map([&](const auto &all) {
        std::vector<Run> runs = *all;
        m_lineage = {};
        for (Run &run : runs)
            name(run);
        m_lineage = Lineage(runs, rules, *m_forge);
    });
}

Done ProjectReader::refreshForge()
{
    return m_catalog->forge(m_database, m_project).map([this](const std::shared_ptr<const ForgeData> &forge) {
        if (std::exchange(m_forge, forge) == forge)
            return;
        m_pullIndex = PullIndex(*forge);
        if (m_hasLineage)
            m_state.reset();
        outdateBoards();
    });
}

void ProjectReader::outdateBoards()
{
    m_history.reset();
    for (Recent &recent : m_recent)
        recent.isOutdated = true;
}

Result<ProjectState> ProjectReader::state()
{
    return refresh()
        .and_then([this] { return m_state ? *m_state : readState(runsInATrack); })
        .map([this](ProjectState state) {
            state.project = m_project;
            m_state = state;
            return state;
        });
}

Result<ProjectState> ProjectReader::firstState()
{
    return refresh().and_then([this] { return m_state ? state() : readState(runsInAFirstTrack); });
}

Result<ProjectState> ProjectReader::readState(size_t trackLength)
{
    const Result<qint64> count = m_runs.count();
    const auto unfinished = count.and_then([this](qint64) { return m_runs.runs({.subset = RunQuery::Subset::Live}); });
    if (!unfinished)
        return failure(unfinished.error());

    ProjectState state{.project = m_project, .storedRuns = *count};
    std::vector<Run> timed = *unfinished;
    for (Run &run : timed)
        run.inheritedBranch = m_lineage.branchOf(run);
    state.awaitsPullRequests = m_lineage.awaitsPullRequests();
    const TrackReader reader{m_runs, m_lineage, [this](std::vector<Run> runs) { return explained(std::move(runs)); }};

    std::vector<Workflow> workflows = m_workflows;
    std::ranges::sort(workflows, {}, &Workflow::id);
    for (const Workflow &workflow : workflows) {
        QStringList branches = m_project.follows(workflow.id) ? watchedBranches(m_project, workflow.id) : QStringList();
        branches.sort();
        for (const QString &branch : std::as_const(branches)) {
            Result<Track> track = reader.read(workflow, branch, trackLength);
            if (!track)
                return failure(track.error());
            state.tracks.push_back(std::move(*track));
        }
        if (std::ranges::count(*unfinished, workflow.id, &Run::workflowId) == 0)
            continue;
        const auto latest = m_runs.runs({.workflowId = workflow.id, .limit = runsForAnEstimate});
        if (!latest)
            return failure(latest.error());
        std::ranges::copy_if(*latest, std::back_inserter(timed), std::not_fn(&Run::live));
    }
    state.running = runningBuilds(timed, m_project);
    state.runsUnderway = int(state.running.size());
    state.judge();
    return state;
}

Result<BoardPtr> ProjectReader::board(const Filter &filter, Time now)
{
    const Result<ProjectState> state = refreshForge().and_then([this] { return this->state(); });
    if (!state)
        return failure(state.error());
    for (const auto &[known, made, isOutdated] : m_recent) {
        if (!isOutdated && made <= now && now - made < boardLife
            && viewOf(known->filter, known->now) == viewOf(filter, now)) {
            Board board = *known;
            board.state = *state;
            board.filter = filter;
            board.now = now;
            board.conclude();
            return remember(std::move(board), made);
        }
    }
    return boardOfRuns(*state, filter, now).and_then([&](Board board) {
        return addForge(board).map([&] {
            board.analyse();
            return remember(std::move(board), now);
        });
    });
}

Result<BoardPtr> ProjectReader::firstLook(const ProjectState &state, const Filter &filter, Time now)
{
    return boardOfRuns(state, filter, now, runsInAFirstLook).map([](Board board) {
        board.isFirstLook = true;
        board.conclude();
        // The others would change with the rest of the period.
        std::erase_if(board.findings, [](const Finding &finding) { return finding.kind != Finding::Kind::Broken; });
        return std::make_shared<const Board>(std::move(board));
    });
}

BoardPtr ProjectReader::remember(Board board, Time made)
{
    std::erase_if(m_recent, [&](const Recent &recent) {
        return viewOf(recent.board->filter, recent.board->now) == viewOf(board.filter, board.now);
    });
    m_recent.push_front({std::make_shared<const Board>(std::move(board)), made});
    m_recent.resize(std::min(m_recent.size(), boardsRemembered));
    // The runs of the period stay, so that widening a filter reads nothing.
    Time since = Time::max();
    for (const Recent &recent : m_recent) {
        if (const Filter &filter = recent.board->filter; !filter.runNumber && !filter.pullRequest)
            since = std::min(since, filter.since.value_or(Time::min()));
    }
    m_explainer.forgetBefore(since);
    return m_recent.front().board;
}

Result<Board> ProjectReader::boardOfRuns(ProjectState state, const Filter &filter, Time now, size_t mostRuns)
{
    Result<std::vector<Run>> runs = m_runs.runs({.since = filter.since, .number = filter.runNumber, .limit = mostRuns});
    if (!runs)
        return failure(runs.error());

    Board board{std::move(state), m_workflows, branchesOf(*runs, m_project), filter, now};
    for (Run &run : *runs)
        name(run);
    runs = filtered(std::move(*runs), m_project, filter);
    if (runs->empty() && filter.fallBackToLatest && filter.since && mostRuns == SIZE_MAX) {
        runs = m_catalog->runs(m_database, m_project).map([](const auto &all) { return *all; });
        if (!runs)
            return failure(runs.error());
        board.branches = branchesOf(*runs, m_project);
        runs = filtered(std::move(*runs), m_project, filter);
        runs->resize(std::min(runs->size(), latestRunsShown));
        board.beyondPeriod = !runs->empty();
    }
    return explained(std::move(*runs)).map([&](std::vector<RunPtr> shown) {
        board.runs = std::move(shown);
        return std::move(board);
    });
}

Done ProjectReader::addForge(Board &board)
{
    const bool needsRuns = !m_forge->pulls.empty() || !m_forge->coverage.empty();
    if (!m_history) {
        auto runs = needsRuns ? m_catalog->runs(m_database, m_project).map([](const auto &all) { return *all; })
                              : std::vector<Run>();
        if (!runs)
            return failure(runs.error());
        std::erase_if(*runs, [this](const Run &run) { return !m_project.follows(run.workflowId); });
        for (Run &run : *runs)
            run.pullRequest = m_pullIndex.pullOf(run);
        m_history = std::make_shared<const ForgeHistory>(m_project, *m_forge, std::move(*runs));
    }
    const ForgeAnalysis analysis(m_project, *m_forge, board.filter, m_history);
    return explained(analysis.runsNeeded()).map([&](const std::vector<RunPtr> &needed) {
        std::vector<RunPtr> others = board.runs;
        for (const Track &track : board.state.tracks)
            others.insert(others.end(), track.runs.begin(), track.runs.end());
        board.forge = analysis.view(needed, others);
    });
}

Result<RunPtr> ProjectReader::run(const RunId &id)
{
    return refresh()
        .and_then([this] { return refreshForge(); })
        .and_then([&] { return m_runs.runs({.id = id}); })
        .and_then([this](std::vector<Run> runs) { return explained(std::move(runs), RunReader::Depth::Everything); })
        .map([](const std::vector<RunPtr> &runs) { return runs.empty() ? nullptr : runs.front(); });
}

Result<PeriodComparison> ProjectReader::comparisonFor(const Board &board)
{
    const auto [from, to] = *board.period();
    const TimeRange earlier{from - (to - from), from};
    const auto all = m_catalog->runs(m_database, m_project);
    if (!all)
        return failure(all.error());
    std::vector<Run> runs;
    std::ranges::copy_if(**all, std::back_inserter(runs),
                         [&](const Run &run) { return earlier.contains(run.created); });
    std::vector<RunCost> current;
    current.reserve(board.runs.size());
    for (const RunPtr &run : board.runs)
        current.push_back(RunCost::of(*run));

    return m_explainer.costs(filtered(std::move(runs), m_project, board.filter))
        .map([&](const std::vector<RunCost> &costs) {
            const Time oldest = (*all)->empty() ? to : (*all)->back().created;
            return PeriodComparison{earlier, PeriodTotals::of(current), PeriodTotals::of(costs),
                                    oldest > earlier.from + Days(1) ? std::optional(oldest) : std::nullopt};
        });
}

Result<std::vector<Destination>> ProjectReader::destinations(const QString &text, Time now)
{
    const Result<ProjectState> state = refreshForge().and_then([this] { return this->state(); });
    const auto all = state.and_then([this](const ProjectState &) { return m_catalog->runs(m_database, m_project); });
    if (!all)
        return failure(all.error());
    return explained(latestOfEachWorkflow(**all)).map([&](const std::vector<RunPtr> &latest) {
        return findDestinations(text, *state, **all, latest, *m_forge, now);
    });
}

Result<std::vector<RunPtr>> ProjectReader::explained(std::vector<Run> runs, RunReader::Depth depth)
{
    for (Run &run : runs)
        name(run);
    return m_explainer.explained(std::move(runs), depth);
}

void ProjectReader::name(Run &run) const
{
    const auto workflow = std::ranges::find(m_workflows, run.workflowId, &Workflow::id);
    if (workflow != m_workflows.end() && !workflow->name.isEmpty())
        run.workflow = workflow->name;
    run.pullRequest = m_pullIndex.pullOf(run);
    run.inheritedBranch = m_lineage.branchOf(run);
}

} // namespace runboard
