#include "models/monitor/poller.h"

#include "models/domain/base/request.h"
#include "models/providers/codecov/codecov.h"

#include <QtConcurrentRun>

namespace runboard {

Poller::Poller(SyncEnvironment environment, Tokens &tokens)
    : m_environment(std::move(environment))
    , m_tokens(tokens)
{
    m_polls.setMaxThreadCount(turnsAtOnce);
    m_requests.setMaxThreadCount(2);
    m_heartbeat.setTimerType(Qt::VeryCoarseTimer);
    m_heartbeat.start(15s);
    m_nextPoll.setSingleShot(true);
    connect(&m_nextPoll, &QTimer::timeout, this, &Poller::startTurns);
    connect(&m_heartbeat, &QTimer::timeout, this, &Poller::checkClock);
}

Poller::~Poller()
{
    m_closing.request_stop();
    for (auto &[id, entry] : m_entries)
        entry.stop.request_stop();
}

void Poller::setProjects(const std::vector<Project> &projects)
{
    std::erase_if(m_entries, [&](const auto &known) {
        const bool gone = std::ranges::find(projects, known.first, &Project::id) == projects.end();
        if (gone) {
            std::stop_source(known.second.stop).request_stop();
            m_scheduler.remove(known.first);
            m_underway.erase(known.first);
        }
        return gone;
    });
    for (const Project &project : projects) {
        const auto [entry, isNew] = m_entries.try_emplace(project.id);
        entry->second.project = project;
        if (isNew) {
            m_scheduler.add(project);
            entry->second.status.progress = SyncProgress();
            emit statusChanged(project.id);
        }
    }
    startTurns();
}

void Poller::syncNow(ProjectId id)
{
    if (const auto entry = m_entries.find(id); entry != m_entries.end()) {
        m_tokens.forgetFound(entry->second.project.server);
        entry->second.thoroughWanted = true;
        poll(id);
    }
}

void Poller::syncAll()
{
    for (const auto &[id, entry] : m_entries)
        syncNow(id);
}

void Poller::checkClock()
{
    const Time now = m_environment.clock();
    if (now - std::exchange(m_lastBeat, now) > 2min) {
        emit resumed();
        syncAll();
    }
}

void Poller::poll(ProjectId id)
{
    m_scheduler.requestPoll(id);
    // Later, so that the polls of all projects are requested before any backfill starts.
    m_nextPoll.start(0);
    if (SyncStatus &status = m_entries.at(id).status; !status.progress) {
        status.progress = SyncProgress();
        emit statusChanged(id);
    }
}

void Poller::startTurns()
{
    const Time now = m_environment.clock();
    m_nextPoll.stop();
    while (m_underway.size() < turnsAtOnce) {
        const std::optional<Scheduler::Turn> turn = m_scheduler.next(now);
        if (!turn) {
            if (const std::optional<Time> due = m_scheduler.nextPoll())
                m_nextPoll.start(std::clamp<Seconds>(*due - now, 1s, 1h));
            return;
        }
        start(*turn);
    }
}

void Poller::start(Scheduler::Turn turn)
{
    const ProjectId id = turn.project;
    Entry &entry = m_entries.at(id);
    m_underway.insert(id);
    if (turn.stage == SyncStage::Latest)
        entry.round = std::make_shared<SyncRound>(SyncRound{pollRequest(entry)});
    entry.round->share = turn.share;
    if (!entry.status.progress) {
        entry.status.progress = SyncProgress();
        emit statusChanged(id);
    }
    withTokens(entry, true, [this, &entry, id](const ProjectSync &sync) {
        const auto take = [sync, id, round = entry.round] {
            sync.takeTurn(id, *round);
            return round->report;
        };
        whenReady(QtConcurrent::run(&m_polls, take), &entry.life,
                  [this, id](const SyncReport &report) { finish(id, report); });
    });
}

SyncRequest Poller::pollRequest(Entry &entry)
{
    constexpr auto unseenRunsRefreshedEvery = 3min;
    SyncRequest request{.mode = SyncRequest::Mode::Background, .thorough = std::exchange(entry.thoroughWanted, false)};
    const Time now = m_environment.clock();
    if (request.thorough || now - entry.refreshedAllAt >= unseenRunsRefreshedEvery) {
        entry.refreshedAllAt = now;
        return request;
    }
    request.onScreen.emplace();
    for (const auto &[viewer, run] : m_shown)
        request.onScreen->insert(run);
    return request;
}

void Poller::setShown(const QObject *viewer, const std::optional<RunId> &run)
{
    if (!run)
        m_shown.erase(viewer);
    else if (m_shown.insert_or_assign(viewer, *run).second)
        connect(viewer, &QObject::destroyed, this, [this, viewer] { m_shown.erase(viewer); }, Qt::SingleShotConnection);
}

void Poller::withTokens(Entry &entry, bool showsProgress, const std::function<void(const ProjectSync &)> &use)
{

    m_tokens.find(entry.project, &entry.life, [this, &entry, showsProgress, use](const Token &token) {
        const QUrl server = codecov::chosenServer(entry.project.preferences.coverage);
        m_tokens.findForCoverage(entry.project, &entry.life,
                                 [sync = syncFor(entry, token, showsProgress), server, use](const Token &forCoverage) {
                                     ProjectSync ready = sync;
                                     ready.setCoverageToken(server, forCoverage);
                                     use(ready);
                                 });
    });
}

void Poller::finish(ProjectId id, const SyncReport &report)
{
    Entry &entry = m_entries.at(id);
    m_underway.erase(id);
    m_scheduler.finish(id, report, m_environment.clock());
    entry.status = {report.hasMore || entry.thoroughWanted ? entry.status.progress : std::nullopt, report};
    if (std::ranges::count(report.problems, Error::Kind::Unauthorized, &Error::kind) > 0)
        m_tokens.forgetFound(entry.project.server);
    emit stored(id);
    emit statusChanged(id);
    emit synced(id, report);
    startTurns();
}

QFuture<SyncReport> Poller::fetchRun(ProjectId id, const RunId &run, bool withArtifacts)
{
    return withSync(id, [this, id, run, withArtifacts](const ProjectSync &sync) {
        SyncReport report = sync.fetchRun(id, run, withArtifacts);
        QMetaObject::invokeMethod(this, [this, id, quota = report.quota] {
            if (const auto entry = m_entries.find(id);
                entry != m_entries.end() && entry->second.status.report && quota) {
                entry->second.status.report->quota = quota;
                emit statusChanged(id);
            }
        });
        return report;
    });
}

QFuture<Result<Project>> Poller::add(const Project &located, const Token &token)
{
    return QtConcurrent::run(&m_requests, [sync = ProjectSync(m_environment, token, m_closing.get_token()), located] {
        return sync.add(located);
    });
}

QFuture<Result<std::vector<Project>>> Poller::projectsOf(const Project &owner, const Token &token)
{
    return QtConcurrent::run(&m_requests, [sync = ProjectSync(m_environment, token, m_closing.get_token()), owner] {
        return sync.projectsOf(owner);
    });
}

ProjectSync Poller::syncFor(const Entry &entry, const Token &token, bool showsProgress)
{
    const ProjectId id = entry.project.id;
    SyncObserver observer{.stored = [this, id] { QMetaObject::invokeMethod(this, [this, id] { emit stored(id); }); }};
    if (showsProgress) {
        observer.progressed = [this, id](const SyncProgress &progress) {
            QMetaObject::invokeMethod(this, [this, id, progress] {
                if (const auto current = m_entries.find(id); current != m_entries.end()) {
                    current->second.status.progress = progress;
                    emit statusChanged(id);
                }
            });
        };
    }
    return {m_environment, token, entry.stop.get_token(), observer};
}

SyncStatus Poller::status(ProjectId id) const
{
    const auto entry = m_entries.find(id);
    return entry != m_entries.end() ? entry->second.status : SyncStatus();
}

bool Poller::isPolling() const
{
    return std::ranges::any_of(m_entries, [](const auto &entry) { return entry.second.status.progress.has_value(); });
}

} // namespace runboard
