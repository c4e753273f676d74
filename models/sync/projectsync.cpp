#include "models/sync/projectsync.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/filter.h"
#include "models/net/apiclient.h"
#include "models/providers/common/service.h"
#include "models/providers/registry.h"
#include "models/store/processlock.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/sync/clockrepair.h"
#include "models/sync/commitlooker.h"
#include "models/sync/detailfetcher.h"
#include "models/sync/syncturn.h"
#include "models/sync/workflowfetcher.h"

namespace runboard {
namespace {

/// Without a token each annotated job costs one of 60 requests an hour.
constexpr int frugalJobsWhenOpened = 4;

/// Keeps the deleted project's history under a name of its own, and starts one for `successor` with its settings.
Result<ProjectId> handOver(SyncPass &pass, const Project &successor)
{
    Project &former = pass.project;
    const Result<std::vector<Project>> known = store::projects(pass.database);
    const Result<ProjectId> id =
        known.and_then([&](const auto &) { return store::addProject(pass.database, successor); });
    if (!id)
        return id;
    // Workflows have new ids, and findings new keys.
    const auto inherit = [&](Preferences &preferences) {
        preferences.watchedBranches = former.preferences.watchedBranches;
        preferences.coverage = former.preferences.coverage;
        preferences.silenced = former.preferences.silenced;
    };
    if (std::ranges::count(*known, *id, &Project::id) == 0)
        pass.check(store::editPreferences(pass.database, *id, inherit));

    const QString name = u"%1@%2"_s.arg(former.name, toLocal(pass.now).date().toString(Qt::ISODate));
    pass.round.report.notes.append(
        Tr::tr("%1 was deleted and made again. The history of the earlier one is kept as %2.").arg(former.name, name));
    former.name = name;
    former.archived = former.replaced = true;
    return id;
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
    SyncRound round{request};
    do
        takeTurn(id, round);
    while (round.report.hasMore);
    return round.report;
}

void ProjectSync::takeTurn(ProjectId id, SyncRound &round) const
{
    round.report.hasMore = false;
    round.report.cost = 0;
    ProcessLock lock(m_environment.directory.syncLockFile(id));
    const auto wait = round.request.mode == SyncRequest::Mode::Complete ? m_environment.network.pacing().patience : 0ms;
    if (!lock.tryLock(wait) && lock.error() == QLockFile::LockFailedError)
        return round.report.problems.push_back(
            {Error::Kind::Busy, Tr::tr("Another Runboard is syncing this project. Try again when it has finished.")});

    withPass(id, round, [&](SyncPass &pass) {
        if (pass.project.replaced)
            return;
        // The provider has a copy of the marks, so the round starts again with the repaired ones.
        if (pass.project.marks.isAheadOf(pass.now)) {
            round.report.hasMore = pass.check(repairTimesFromTheFuture(pass));
            return;
        }
        SyncTurn turn(pass, m_token.fingerprint(), m_stop);
        if (std::exchange(round.stage, SyncStage::Backfill) == SyncStage::Backfill)
            turn.takeBackfill();
        else if (describe(pass))
            turn.takeLatest();
        if (m_stop.stop_requested())
            return;

        SyncMarks &marks = pass.project.marks;
        if (m_token.isPresent() && !marks.isMaskedWithToken)
            marks.isMaskedWithToken = pass.check(m_environment.directory.maskSecrets(pass.database, id));
        marks.hints = pass.provider.hints().all();
        marks.problems = pass.project.replaced ? QStringList() : round.report.notes;
        for (const Error &problem : pass.problems)
            marks.problems.append(printable(problem.message));
        if (!pass.check(store::updateProject(pass.database, pass.project)))
            round.report.hasMore = false;
        if (!round.report.hasMore)
            ReplyCache::prune(m_environment.directory.replyCache(id));
    });
}

bool ProjectSync::describe(SyncPass &pass) const
{
    pass.report(SyncProgress::Stage::Latest);
    pass.project.marks.attemptFailed = true;
    std::atomic<int> cost = 0;
    const Call call{m_stop, Urgency::Sync, &cost};
    Result<Project> described = pass.provider.describe(call);
    if (!described && described.error().kind == Error::Kind::NotFound) {
        // Its id is gone, but its name may have a new owner.
        const Project named{
            .provider = pass.project.provider, .server = pass.project.server, .name = pass.project.name};
        if (Result<Project> namesake =
                findService(named.provider)->connect(named, {m_environment.network, m_token})->describe(call))
            described = std::move(namesake);
    }
    pass.round.report.cost += cost;
    if (!pass.check(described))
        return false;

    if (described->remoteId == pass.project.remoteId) {
        pass.project = *described;
        pass.project.marks.attemptFailed = true;
        return true;
    }
    if (const Result<ProjectId> successor = handOver(pass, *described); pass.check(successor))
        pass.round.report.successor = *successor;
    return false;
}

SyncReport ProjectSync::fetchRun(ProjectId id, const RunId &runId, bool withArtifacts) const
{
    SyncRound round;
    withPass(id, round, [&](SyncPass &pass) {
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
        if (pass.isFrugal())
            details.fetchSparingly(due, withArtifacts ? frugalJobsWhenOpened : jobsAtAGlance, call);
        else
            details.fetch(due, call);

        if (!pass.isFrugal())
            fetchWorkflowFiles(pass, pass.jobNameSets, call);

        Result<std::vector<Run>> stored = reader.runs(query);
        if (!withArtifacts || pass.isHalted() || !pass.check(stored) || stored->empty())
            return;
        if (auto artifacts = pass.provider.artifacts(stored->front(), call);
            pass.check(artifacts, Tr::tr("the artifacts"))) {
            stored->front().artifacts = std::move(*artifacts);
            pass.checkSaved(store::saveDetails(pass.database, id, *stored));
        }
    });
    return round.report;
}

Result<CommitLook> ProjectSync::look(ProjectId id, const ChangeAddress &address, SyncReport &report) const
{
    std::optional<Result<CommitLook>> seen;
    SyncRound round;
    withPass(id, round, [&](SyncPass &pass) { seen = CommitLooker(pass, m_stop).look(address); });
    report = round.report;
    return seen ? std::move(*seen) : failure(report.problems.front());
}

Result<std::vector<Project>> ProjectSync::projectsOf(const Project &owner) const
{
    Result<std::vector<Project>> projects =
        findService(owner.provider)->projectsOf(owner, {m_environment.network, m_token}, {m_stop});
    if (projects ? projects->empty() : projects.error().kind == Error::Kind::NotFound)
        return failure(
            Error::Kind::NotFound,
            Tr::tr("No repository of %1 was found, apart from any forks and archived ones. Private ones need a token.")
                .arg(owner.name));
    return projects;
}

void ProjectSync::withPass(ProjectId id, SyncRound &round, const std::function<void(SyncPass &)> &work) const
{
    SyncReport &report = round.report;
    Result<Database> database = m_environment.directory.openStore();
    const Result<Project> project = database.and_then([&](Database &opened) { return store::project(opened, id); });
    if (!project)
        return report.problems.push_back(project.error());
    const Service *service = findService(project->provider);
    if (!service)
        return report.problems.push_back(
            {Error::Kind::BadInput,
             Tr::tr("This version cannot sync “%1” projects. Update Runboard.").arg(project->provider)});

    const auto provider =
        service->connect(*project, {m_environment.network, m_token, m_environment.directory.replyCache(id)});
    provider->hints().assign(project->marks.hints);
    SyncPass pass{*database,  *provider,
                  *project,   m_environment.clock(),
                  m_observer, LogCache(m_environment.directory.logCache(id)),
                  round};
    pass.isAnonymous = report.anonymous = !m_token.isPresent() && !project->abilities.isSample;
    pass.advisor = m_environment.advisor;
    pass.connectionTo = [this](const QUrl &server) {
        const auto &[owner, token] = m_coverageToken;
        return Connection{m_environment.network, sameOrigin(server, owner) ? token : Token()};
    };
    work(pass);
    report.quota = provider->quota();
}

} // namespace runboard
