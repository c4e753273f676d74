#include "models/sync/syncturn.h"

#include "models/domain/codehost/codehostdata.h"
#include "models/domain/projects/watched.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/sync/changefetcher.h"
#include "models/sync/commitfetcher.h"
#include "models/sync/latestfiles.h"
#include "models/sync/logfetcher.h"
#include "models/sync/testfetcher.h"
#include "models/sync/workflowfetcher.h"

namespace runboard {

namespace {

constexpr size_t latestRunCount = 100;
constexpr size_t mostFreshRuns = 20;
constexpr size_t mostFreshLogs = 20;
/// Without a token each annotated job costs one of 60 requests an hour.

std::vector<Run> firstRuns(std::vector<Run> runs, size_t most)
{
    runs.resize(std::min(runs.size(), most));
    return runs;
}

/// What happened since the last look is no backfill. Every watched run under way is among them.
std::vector<Run> freshRuns(std::vector<Run> runs, const Project &project, std::optional<Time> lastLook)
{
    std::erase_if(runs, [&](const Run &run) { return !run.live && (!lastLook || run.updated < *lastLook - 5min); });
    const auto others =
        std::ranges::stable_partition(runs, [&](const Run &run) { return run.live && isWatched(run, project); });
    const size_t watched = runs.size() - others.size();
    return firstRuns(std::move(runs), std::max(watched, mostFreshRuns));
}

} // namespace

SyncTurn::SyncTurn(SyncPass &pass, QString credential, const std::stop_token &stop)
    : m_pass(pass)
    , m_round(pass.round)
    , m_credential(std::move(credential))
    , m_lister(pass)
    , m_details(pass)
    , m_prompt{stop, Urgency::Sync, &m_cost}
    , m_later{stop, inBackground() ? Urgency::Backfill : Urgency::Sync, &m_cost}
{
}

void SyncTurn::takeLatest()
{
    const std::optional<Time> lastLook = m_pass.project.marks.syncedAt;
    m_pass.viewer = store::record<CodeHostMarks>(m_pass.database, m_pass.project)
                        .value_or(std::nullopt)
                        .value_or(CodeHostMarks())
                        .viewer;
    if (!listWhatIsNew())
        return report(false);

    if (m_pass.isFrugal()) {
        fetchUnreadResults(mostFreshRuns);
        fetchWorstJobs(m_prompt);
    } else {
        m_details.fetch(freshRuns(m_details.due(), m_pass.project, lastLook), m_prompt);
        fetchUnreadResults(mostFreshRuns);
        m_details.fetch(m_details.due({.subset = RunQuery::Subset::LatestOfEachWorkflow}), m_prompt);
    }
    fetchLatestFiles(m_pass, m_prompt);
    // So that a notice of a failure can say why.
    if (inBackground() && !isSaving()) {
        readFailedLogs(m_pass, m_pass.now - 24h, mostFreshLogs, m_prompt);
        fetchSuspectCommits(m_pass, m_prompt);
    }
    // Once the history is there, what is new about pull requests does not wait for a backfill.
    if (m_pass.project.marks.sweptAt && !m_pass.isFrugal())
        syncReviews(m_prompt);
    if (inBackground() && !isSaving())
        fetchOwnChangedCode(m_pass, m_pass.viewer, m_prompt);
    report(true);
}

bool SyncTurn::listWhatIsNew()
{
    SyncMarks &marks = m_pass.project.marks;
    if (!m_lister.listLatest(m_prompt))
        return false;
    // A clock that is behind would widen the history for good.
    const Time today =
        std::max(m_pass.now,
                 RunReader(m_pass.database, m_pass.project).lastCreated().value_or(std::nullopt).value_or(m_pass.now));
    marks.syncedAt = m_pass.now;
    marks.wantedFrom =
        std::min(m_round.request.since.value_or(today - defaultHistory), marks.wantedFrom.value_or(today));
    if (std::exchange(marks.credential, m_credential) != m_credential) {
        marks.refusal.clear();
        m_pass.check(store::retryRefused(m_pass.database, m_pass.project.id));
    }

    m_lister.listWatched(RunLister::Reach::Recent, m_prompt);
    const bool knowsWhatIsCurrent =
        m_pass.isHalted() || (isSaving() && !isSweepDue()) || m_lister.listCurrent(m_prompt);
    marks.attemptFailed =
        !m_lister.settleUnlisted([this](const Run &run) { return isWatched(run, m_pass.project); }, m_prompt)
        || !knowsWhatIsCurrent;
    return m_pass.check(store::updateProject(m_pass.database, m_pass.project));
}

void SyncTurn::takeBackfill()
{
    if (!std::exchange(m_round.hasListedHistory, true))
        listHistory();

    bool hasMore = false;
    if (!isSaving()) {
        m_details.fetch(firstRuns(m_details.due(), m_round.share), m_later);
        hasMore = !m_details.due().empty();
    }
    if (!hasMore || inBackground())
        fetchLatestFiles(m_pass, m_later);
    if (!m_pass.isFrugal())
        fetchWorkflowFiles(m_pass, m_pass.jobNameSets, m_later);
    if (!hasMore || inBackground()) {
        hasMore = readFailedLogs(m_pass, Time::min(), m_round.share, m_later) || hasMore;
        hasMore = codehost::syncCoverage(m_pass, codeHostTerms(), m_later) || hasMore;
    }
    // Reports can cost hundreds of requests a run, so they take what the rest has left.
    if (!hasMore)
        hasMore = readTestReports(m_pass, m_round.share, m_later);
    if (!hasMore || inBackground())
        fetchSuspectCommits(m_pass, m_later);
    // A small quota goes on what is missing before it goes on looking for changes to old runs.
    if (!hasMore && !inBackground() && m_pass.isFrugal() && !m_pass.isHalted())
        m_lister.sweep(m_later);
    report(hasMore);
}

void SyncTurn::listHistory()
{
    SyncMarks &marks = m_pass.project.marks;
    if (m_pass.isFrugal()) {
        m_lister.listWatched(RunLister::Reach::All, m_prompt);
        fetchUnreadResults(latestRunCount);
        syncReviews(m_later);
        if (!m_pass.isHalted() && m_lister.listMissing(m_later) && (!marks.sweptAt || (isSaving() && isSweepDue()))) {
            marks.sweptAt = marks.syncedAt;
            marks.listedFrom = marks.wantedFrom;
        }
    } else {
        if (marks.listingWasCut)
            m_lister.listWatched(RunLister::Reach::All, m_prompt);
        // The window shows these first.
        if (inBackground())
            m_details.fetch(firstRuns(m_details.due(), std::min(latestRunCount, m_round.share)), m_later);
        if (isSweepDue() && !m_pass.isHalted())
            m_lister.sweep(m_later);
    }
    m_pass.check(store::updateProject(m_pass.database, m_pass.project));
    if (!m_pass.isHalted())
        m_lister.settleUnlisted([this](const Run &run) { return m_pass.project.follows(run.workflowId); }, m_later);
    syncReviews(m_prompt);
    fetchUnreadResults(latestRunCount);

    if (m_pass.isFrugal()) {
        fetchWorstJobs(m_later);
        // The annotations that were left out to save quota are due again.
        m_round.asked.clear();
    }
}

void SyncTurn::fetchUnreadResults(size_t most)
{

    // One run often settles the older ones, so a few are read before asking again.
    for (size_t ofEach = 1; most > 0 && !m_pass.isHalted(); ofEach *= 4) {
        std::vector<Run> due = m_details.due();
        const auto mayCount = [this](const Run &run) {
            return isWatched(run, m_pass.project) || run.trigger == Trigger::Follower
                || run.trigger == Trigger::MergeQueue;
        };
        if (std::ranges::none_of(due, mayCount))
            return;
        const Result<std::vector<RunId>> unread = m_pass.advisor.unreadRuns(m_pass.project.id, m_prompt.stop);
        if (!m_pass.check(unread))
            return;

        const std::set<RunId> wanted(unread->begin(), unread->end());
        QHash<QString, size_t> counts;
        std::erase_if(due,
                      [&](const Run &run) { return !wanted.contains(run.id) || ++counts[run.workflowId] > ofEach; });
        due = firstRuns(std::move(due), most);
        if (due.empty())
            return;
        most -= due.size();
        if (m_pass.isFrugal())
            m_details.fetchSparingly(std::move(due), frugalJobsUnasked, m_prompt);
        else
            m_details.fetch(std::move(due), m_prompt);
    }
}

void SyncTurn::fetchWorstJobs(const Call &call)
{
    std::vector<Run> runs = m_details.due({.subset = RunQuery::Subset::LatestOfEachWorkflow});
    // A run has one turn, or polls would spend the whole quota on the rest of its jobs.
    std::erase_if(runs, [this](const Run &run) {
        return isSaving() && !run.live && run.fetchState == FetchState::AnnotationsDue;
    });
    // A job can fail long before its run ends.
    for (Run &run : m_details.due({.subset = RunQuery::Subset::Live})) {
        if (isWatched(run, m_pass.project) && std::ranges::count(runs, run.id, &Run::id) == 0)
            runs.push_back(std::move(run));
    }
    m_details.fetchSparingly(std::move(runs), frugalJobsUnasked, call);
}

void SyncTurn::syncReviews(const Call &call)
{
    if (!std::exchange(m_round.hasSyncedReviews, true))
        codehost::syncReviews(m_pass, codeHostTerms(), call);
}

bool SyncTurn::isSweepDue() const
{
    const SyncMarks &marks = m_pass.project.marks;
    return !marks.sweptAt || m_round.request.thorough || marks.listingWasCut
        || m_pass.now - *marks.sweptAt >= (isSaving() ? 1h : 10min);
}

void SyncTurn::report(bool hasMore)
{
    const auto live = RunReader(m_pass.database, m_pass.project).runs({.subset = RunQuery::Subset::Unfinished});
    m_round.report.hasLiveRuns = live && std::ranges::any_of(*live, [](const Run &run) {
                                     return isUnderway(run.status.outcome) && run.fetchState != FetchState::Gone;
                                 });
    m_round.report.hasMore = hasMore && !m_pass.isHalted();
    m_round.report.cost += m_cost;
}

} // namespace runboard
