#include "models/sync/projectsync.h"

#include "models/analysis/filter.h"
#include "models/net/apiclient.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/sync/detailfetcher.h"
#include "models/sync/evidence.h"
#include "models/sync/forge/forgesync.h"
#include "models/sync/runlister.h"
#include "models/sync/workflowfetcher.h"

#include <QFileInfo>
#include <QLockFile>

namespace runboard {
namespace {

constexpr Days defaultHistory(90);
constexpr auto sweepInterval = 10min;
constexpr size_t latestRunCount = 100;
/// A long backfill is cut into passes, so that what is new gets its turn.
constexpr size_t runsInBackgroundPass = 400;
constexpr size_t mostFreshRuns = 20;
/// Without a token each annotated job costs one of 60 requests an hour.
constexpr int frugalJobsUnasked = 2;
constexpr int frugalJobsWhenOpened = 4;

std::vector<Run> firstRuns(std::vector<Run> runs, size_t most)
{
    runs.resize(std::min(runs.size(), most));
    return runs;
}

/// What happened since the last look is no backfill.
std::vector<Run> freshRuns(std::vector<Run> runs, std::optional<Time> lastLook)
{
    std::erase_if(runs, [&](const Run &run) { return !run.live && (!lastLook || run.updated < *lastLook - 5min); });
    return firstRuns(std::move(runs), mostFreshRuns);
}

} // namespace

ProjectSync::ProjectSync(SyncEnvironment environment, Token token, std::stop_token stop, SyncObserver observer)
    : m_environment(std::move(environment))
    , m_token(std::move(token))
    , m_stop(std::move(stop))
    , m_observer(std::move(observer))
{
}

Result<Project> ProjectSync::add(const Project &located, const QStringList &workflows) const
{
    Result<Database> database = m_environment.directory.openStore();
    if (!database)
        return failure(database.error());
    const auto provider = findService(located.provider)->connect(located, {m_environment.network, m_token});
    Result<Project> described = provider->describe({m_stop});
    if (!described)
        return described;

    Result<QStringList> chosen;
    if (!workflows.isEmpty())
        chosen =
            provider->workflows({m_stop}).and_then([&](const auto &known) { return workflowIds(known, workflows); });
    if (!chosen)
        return failure(chosen.error());
    return store::addProject(*database, *described).and_then([&](ProjectId id) {
        const Done limited = chosen->isEmpty() ? Done() : store::chooseWorkflows(*database, id, *chosen);
        return limited.and_then([&] { return store::project(*database, id); });
    });
}

SyncReport ProjectSync::sync(ProjectId id, const SyncRequest &request) const
{
    QLockFile lock(m_environment.directory.syncLockFile(id));
    lock.setStaleLockTime(0);
    // A process that died before it wrote its id there would hold the lock for ever.
    if (QFileInfo(lock.fileName()).exists() && !lock.getLockInfo(nullptr, nullptr, nullptr))
        lock.removeStaleLockFile();
    const auto wait = request.mode == SyncRequest::Mode::Complete ? m_environment.network.pacing().patience : 0ms;
    if (!lock.tryLock(wait) && lock.error() == QLockFile::LockFailedError)
        return {.problems = {{Error::Kind::Busy,
                              Tr::tr("Another Runboard is syncing this project. Try again when it has finished.")}}};

    return withPass(id, [&](SyncPass &pass, SyncReport &report) {
        syncRuns(pass, request, report);
        if (m_stop.stop_requested())
            return;
        pass.project.marks.hints = pass.provider.hints().all();
        pass.project.marks.problems.clear();
        for (const Error &problem : pass.problems)
            pass.project.marks.problems.append(printable(problem.message));
        pass.check(store::updateProject(pass.database, pass.project));
        ReplyCache::prune(m_environment.directory.replyCache(id));
    });
}

void ProjectSync::syncRuns(SyncPass &pass, const SyncRequest &request, SyncReport &report) const
{
    const bool inBackground = request.mode == SyncRequest::Mode::Background;
    const Call now{m_stop};
    const Call later{m_stop, inBackground ? Call::Urgency::Backfill : Call::Urgency::Now};

    pass.report(SyncProgress::Stage::Latest);
    pass.project.marks.attemptFailed = true;
    const Result<Project> described = pass.provider.describe(now);
    if (!pass.check(described))
        return;
    pass.project = *described;
    pass.project.marks.attemptFailed = true;
    SyncMarks &marks = pass.project.marks;

    RunLister lister(pass);
    if (!lister.listLatest(now))
        return;
    marks.attemptFailed = false;
    const std::optional<Time> lastLook = std::exchange(marks.syncedAt, pass.now);
    if (std::exchange(marks.credential, m_token.fingerprint()) != m_token.fingerprint()) {
        marks.refusal.clear();
        pass.check(store::retryRefused(pass.database, pass.project.id));
    }
    pass.check(store::updateProject(pass.database, pass.project));

    const bool frugal = isFrugal(pass);
    const bool saving = frugal && inBackground;
    if (!saving || !marks.sweptAt || request.thorough)
        lister.listCurrent(now);

    // Once the history is there, what is new about pull requests does not wait for a backfill.
    const forge::Terms terms{request.thorough, frugal, inBackground};
    const bool reviewsFirst = inBackground && marks.sweptAt && !frugal;

    DetailFetcher details(pass);
    const RunQuery latestOfEach{.subset = RunQuery::Subset::LatestOfEachWorkflow};
    const auto fetchWorstJobs = [&](const Call &call) {
        std::vector<Run> runs = details.due(latestOfEach);
        // A run has one turn, or polls would spend the whole quota on the rest of its jobs.
        std::erase_if(runs,
                      [&](const Run &run) { return saving && !run.live && run.details == Details::AnnotationsDue; });
        details.fetchSparingly(std::move(runs), frugalJobsUnasked, call);
    };
    if (frugal) {
        fetchWorstJobs(now);
    } else {
        if (inBackground) {
            details.fetch(details.due(latestOfEach), now);
            details.fetch(freshRuns(details.due(), lastLook), now);
            explainLatest(pass, now);
        }
        if (reviewsFirst)
            forge::syncReviews(pass, terms, now);
        details.fetch(firstRuns(details.due(), latestRunCount), later);
    }

    const bool sweepIsDue =
        !marks.sweptAt || (!saving && (request.thorough || pass.now - *marks.sweptAt >= sweepInterval));
    if (sweepIsDue && !pass.isHalted())
        lister.sweep(request.since.value_or(pass.now - defaultHistory), later);
    if (!pass.isHalted())
        lister.settleUnlisted(later);

    if (frugal)
        fetchWorstJobs(later);
    if (!reviewsFirst)
        forge::syncReviews(pass, terms, frugal ? later : now);
    if (!saving) {
        // A new fetcher takes up the annotations that were left out to save quota.
        DetailFetcher afresh(pass);
        DetailFetcher &rest = frugal ? afresh : details;
        rest.fetch(inBackground ? firstRuns(rest.due(), runsInBackgroundPass) : rest.due(), later);
        report.hasMore = !pass.isHalted() && !rest.due().empty();
    }

    explainLatest(pass, later);
    if (!frugal)
        fetchWorkflowFiles(pass, pass.rosters, later);
    if (forge::syncCoverage(pass, terms, later))
        report.hasMore = true;

    const auto unfinished = RunReader(pass.database, pass.project).runs({.subset = RunQuery::Subset::Unfinished});
    report.hasLiveRuns = unfinished && std::ranges::any_of(*unfinished, [](const Run &run) {
                             return isUnderway(run.status.outcome) && run.details != Details::Gone;
                         });
}

void ProjectSync::explainLatest(SyncPass &pass, const Call &call) const
{
    RunReader reader(pass.database, pass.project);
    const auto all = pass.catalog->runs(pass.database, pass.project);
    if (pass.isHalted() || !pass.check(all))
        return;
    // Of each workflow: its latest decided run on each watched branch, and its latest finished run anywhere.
    QSet<std::pair<QString, QString>> taken;
    std::vector<Run> runs;
    for (const Run &run : **all) {
        const bool isResult = isWatched(run, pass.project) && isDecided(run.status.outcome);
        const std::pair place(run.workflowId, isResult ? run.branch : QString());
        if (!run.live && pass.project.follows(run.workflowId) && !taken.contains(place)) {
            taken.insert(place);
            runs.push_back(run);
        }
    }
    if (!pass.check(reader.loadJobs(runs, RunReader::Depth::Jobs)))
        return;

    // Watched ones first: a pull request may have changed the file.
    const auto others =
        std::ranges::stable_partition(runs, [&](const Run &run) { return isWatched(run, pass.project); });
    std::vector<JobRoster> rosters;
    for (const Run &run : runs) {
        // Without a token each file costs a request, which a single job is not worth.
        if (run.jobs.size() > 1 || !isFrugal(pass))
            rosters.push_back(JobRoster::of(run));
    }
    fetchWorkflowFiles(pass, rosters, call);

    runs.erase(others.begin(), others.end());
    std::erase_if(runs, [](const Run &run) { return !isFailure(run.status.outcome); });
    // Some services find a log by its job's address.
    if ((!pass.isAnonymous || !pass.project.abilities.downloadsNeedToken)
        && pass.check(reader.loadJobs(runs, RunReader::Depth::Everything)))
        evidence::readErrorsFromLogs(pass, std::move(runs), call);
}

SyncReport ProjectSync::fetchRun(ProjectId id, const RunId &runId, bool withArtifacts) const
{
    return withPass(id, [&](SyncPass &pass, SyncReport &) {
        const Call call{m_stop};
        RunReader reader(pass.database, pass.project);
        const RunQuery query{.id = runId};
        if (const auto stored = reader.runs(query); pass.check(stored) && stored->empty()) {
            const Result<Run> run = pass.provider.run(runId, call);
            if (!pass.check(run, Tr::tr("the run")) || !pass.checkSaved(store::saveRuns(pass.database, id, {&*run, 1})))
                return;
        }

        DetailFetcher details(pass);
        const std::vector<Run> due = details.due(query);
        // A glance in the matrix needs the jobs, and at most the words of the worst.
        const int jobsAtAGlance = !due.empty() && due.front().status.outcome != Outcome::Passed;
        if (isFrugal(pass))
            details.fetchSparingly(due, withArtifacts ? frugalJobsWhenOpened : jobsAtAGlance, call);
        else
            details.fetch(due, call);

        if (!isFrugal(pass))
            fetchWorkflowFiles(pass, pass.rosters, call);

        Result<std::vector<Run>> stored = reader.runs(query);
        if (!withArtifacts || pass.isHalted() || !pass.check(stored) || stored->empty())
            return;
        if (auto artifacts = pass.provider.artifacts(stored->front(), call);
            pass.check(artifacts, Tr::tr("the artifacts"))) {
            stored->front().artifacts = std::move(*artifacts);
            pass.checkSaved(store::saveDetails(pass.database, id, *stored));
        }
    });
}

SyncReport ProjectSync::withPass(ProjectId id, const std::function<void(SyncPass &, SyncReport &)> &work) const
{
    Result<Database> database = m_environment.directory.openStore();
    const Result<Project> project = database.and_then([&](Database &opened) { return store::project(opened, id); });
    if (!project)
        return {.problems = {project.error()}};
    const Service *service = findService(project->provider);
    if (!service)
        return {
            .problems = {{Error::Kind::BadInput,
                          Tr::tr("This version cannot sync “%1” projects. Update Runboard.").arg(project->provider)}}};

    const auto provider =
        service->connect(*project, {m_environment.network, m_token, m_environment.directory.replyCache(id)});
    provider->hints().assign(project->marks.hints);
    SyncPass pass{*database,  *provider,
                  *project,   m_environment.clock(),
                  m_observer, LogCache(m_environment.directory.logCache(id))};
    SyncReport report{.anonymous = !m_token.isPresent() && !service->isSample()};
    pass.isAnonymous = report.anonymous;
    pass.catalog = m_environment.catalog;
    pass.connectionTo = [this](const QUrl &server) {
        const auto &[owner, token] = m_coverageToken;
        return Connection{m_environment.network, sameOrigin(server, owner) ? token : Token()};
    };
    work(pass, report);
    report.problems = std::move(pass.problems);
    report.quota = provider->quota();
    return report;
}

bool ProjectSync::isFrugal(const SyncPass &pass) const
{
    return !m_token.isPresent() && pass.provider.quota().has_value();
}

} // namespace runboard
