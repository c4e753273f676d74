#include "models/sync/detailfetcher.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/store/runwriter.h"

namespace runboard {
namespace {

/// Enough runs to keep every connection busy, and few enough that the window fills steadily.
constexpr size_t runsAtATime = 80;
constexpr size_t silencesThatEndASync = 40;

bool needsJobs(const Run &run)
{
    return run.fetchState == FetchState::JobsDue || (run.live && run.fetchState != FetchState::Gone);
}

/// Stored jobs that only held a place, and are not listed any more: a stage that has since got children.
std::vector<JobId> lapsedJobs(const Run &run, const std::vector<Job> &listed)
{
    std::vector<JobId> lapsed;
    if (!listed.empty()) {
        for (const Job &job : run.jobs) {
            if (!job.isOver() && std::ranges::count(listed, job.id, &Job::id) == 0)
                lapsed.push_back(job.id);
        }
    }
    return lapsed;
}

/// A job list has no annotations, so those already stored are carried over.
void replaceJobs(Run &run, std::vector<Job> jobs)
{
    std::map<JobId, std::optional<QList<Annotation>>> known;
    for (Job &job : run.jobs)
        known[job.id] = std::move(job.annotations);
    std::ranges::stable_sort(jobs, {}, &Job::attempt);
    QMultiHash<QString, const Job *> earlier;
    for (Job &job : jobs) {
        // A copy of an earlier attempt's job is never shown, so it is not worth a request.
        const bool isCopy =
            std::ranges::any_of(earlier.values(job.name), [&](const Job *other) { return run.isCopy(job, *other); });
        job.annotations = isCopy ? QList<Annotation>() : known[job.id];
        earlier.insert(job.name, &job);
    }
    run.jobs = std::move(jobs);
}

/// Returns whether the jobs, which are in order of attempt, show a later one than the run did.
bool takeAttemptFromJobs(Run &run)
{
    if (run.jobs.empty() || run.jobs.back().attempt <= run.attempt)
        return false;
    run.attempt = run.jobs.back().attempt;
    return true;
}

} // namespace

DetailFetcher::DetailFetcher(SyncPass &pass)
    : m_pass(pass)
    , m_reader(pass.database, pass.project)
{
}

std::vector<Run> DetailFetcher::due(const RunQuery &query)
{
    const bool askedForByName = query.id.has_value();
    Result<std::vector<Run>> runs = m_reader.runs(query);
    if (!m_pass.check(runs))
        return {};
    std::erase_if(*runs, [&](const Run &run) {
        const auto &onScreen = m_pass.round.request.onScreen;
        const bool canWait = run.live && run.fetchState != FetchState::JobsDue && onScreen
            && !onScreen->contains(run.id) && !isWatched(run, m_pass.project) && run.actor != m_pass.viewer;
        return canWait || (!needsJobs(run) && run.fetchState != FetchState::AnnotationsDue)
            || m_pass.round.asked.contains(run.id) || (!askedForByName && !m_pass.project.follows(run.workflowId));
    });
    return *runs;
}

void DetailFetcher::fetch(std::vector<Run> runs, const Call &call)
{
    const qint64 total = std::ssize(m_pass.round.asked) + std::ssize(runs.empty() ? runs : due());
    for (size_t first = 0; first < runs.size() && !m_pass.isHalted(); first += runsAtATime) {
        m_pass.report(SyncProgress::Stage::Jobs, std::ssize(m_pass.round.asked), total);
        const std::span some = std::span(runs).subspan(first, std::min(runsAtATime, runs.size() - first));
        if (!fetchJobs(some, call) && some.size() >= silencesThatEndASync) {
            m_pass.note({Error::Kind::Offline,
                         Tr::tr("Stopped, as the server answers no request for jobs. Try again in a few minutes.")});
            return;
        }
        fetchAnnotations(some, std::nullopt, call);

        for (Run &run : some)
            run.jobs = std::vector<Job>();
    }
}

void DetailFetcher::fetchWhatIsDue(std::span<const Run> runs, const Call &call)
{

    std::vector<Run> wanted;
    for (const Run &run : runs) {
        if (m_pass.project.follows(run.workflowId) && std::ranges::count(wanted, run.id, &Run::id) == 0)
            std::ranges::move(due({.id = run.id}), std::back_inserter(wanted));
    }
    if (m_pass.isFrugal())
        fetchSparingly(std::move(wanted), frugalJobsUnasked, call);
    else
        fetch(std::move(wanted), call);
}

void DetailFetcher::fetchSparingly(std::vector<Run> runs, int jobLimit, const Call &call)
{
    if (runs.empty() || m_pass.isHalted())
        return;
    m_pass.report(SyncProgress::Stage::Jobs, 0, std::ssize(runs));
    fetchJobs(runs, call);
    std::ranges::stable_sort(runs, {}, [](const Run &run) { return run.status.outcome; });
    fetchAnnotations(runs, jobLimit, call);
}

bool DetailFetcher::fetchJobs(std::span<Run> runs, const Call &call)
{
    if (!m_pass.check(m_reader.loadJobs(runs, RunReader::Depth::Everything)))
        return true;
    std::vector<Run *> asking;
    for (Run &run : runs) {
        m_pass.round.asked.insert(run.id);
        run.artifacts.reset();
        if (needsJobs(run))
            asking.push_back(&run);
    }

    auto lists = inParallel(asking, [&](const Run *run) { return m_pass.provider.jobs(*run, call); });
    bool answered = asking.empty();
    for (size_t index = 0; index < asking.size(); ++index) {
        Run &run = *asking[index];
        Result<std::vector<Job>> &jobs = lists[index];
        answered = answered || jobs || !jobs.error().isTransient();
        if (!jobs && jobs.error().kind == Error::Kind::NotFound) {
            run.fetchState = FetchState::Gone;
        } else if (m_pass.check(jobs, Tr::tr("the jobs of some runs"))) {
            if (const std::vector<JobId> stale = lapsedJobs(run, *jobs); !stale.empty())
                m_pass.check(store::removeJobs(m_pass.database, m_pass.project.id, run.id, stale));
            replaceJobs(run, std::move(*jobs));
            if (!m_pass.project.abilities.countsAttempts && takeAttemptFromJobs(run))
                m_pass.check(store::saveAttempt(m_pass.database, m_pass.project.id, run));
            if (!run.live)
                m_pass.jobNameSets.push_back(JobNames::of(run));
            run.fetchState = fetchStateOf(run);
        }
    }
    m_pass.checkSaved(store::saveDetails(m_pass.database, m_pass.project.id, runs));
    return answered;
}

void DetailFetcher::fetchAnnotations(std::span<Run> runs, std::optional<int> jobLimit, const Call &call)
{
    std::vector<Run> asking;
    std::ranges::copy_if(runs, std::back_inserter(asking),
                         [](const Run &run) { return run.fetchState == FetchState::AnnotationsDue; });
    // Annotations may have a quota of their own, so one that is used up is no reason not to try.
    const auto spares = [](const Error &problem) { return problem.isLocal() || problem.retryAt; };
    if (asking.empty() || jobLimit == 0 || !std::ranges::all_of(m_pass.problems, spares))
        return;

    const std::vector<RunAnnotations> found = m_pass.provider.annotations(asking, jobLimit, call);

    for (size_t index = 0; index < asking.size(); ++index) {
        Run &run = asking[index];
        const auto &[byJob, error] = found[index];
        for (Job &job : run.jobs) {
            // A job that still runs may say more yet, and stored annotations may since have expired on the server.
            const auto remarks = byJob.find(job.id);
            if (remarks == byJob.end() || !job.isOver())
                continue;
            job.stop = remarks->second.stop;
            if (!job.annotations || remarks->second.annotations.size() > job.annotations->size())
                job.annotations = remarks->second.annotations;
        }
        if (!error) {
            // The token has been given the permission since.
            if (std::exchange(m_pass.project.marks.refusal, {}) != QString())
                m_pass.check(store::retryRefused(m_pass.database, m_pass.project.id));
            run.fetchState = fetchStateOf(run);
        } else if (error->kind == Error::Kind::Forbidden) {
            run.fetchState = FetchState::AnnotationsRefused;
            m_pass.project.marks.refusal = error->message;
        } else if (error->kind == Error::Kind::NotFound) {
            run.fetchState = FetchState::Gone;
        } else {
            m_pass.note(*error, Tr::tr("some annotations"));
        }
    }
    m_pass.checkSaved(store::saveDetails(m_pass.database, m_pass.project.id, asking));
}

FetchState DetailFetcher::fetchStateOf(const Run &run) const
{
    // The jobs behind a gate stay queued for as long as it waits.
    const Abilities &abilities = run.status.outcome == Outcome::Waiting ? Abilities() : m_pass.project.abilities;
    const bool justEnded = !run.live && m_pass.now - run.updated < abilities.jobsSettleWithin;
    if (justEnded && std::ranges::any_of(run.jobs, [](const Job &job) { return isUnderway(job.status.outcome); }))
        return FetchState::JobsDue;
    if (std::ranges::none_of(run.jobs, &Job::lacksAnnotations))
        return FetchState::Complete;
    return run.fetchState == FetchState::AnnotationsRefused ? run.fetchState : FetchState::AnnotationsDue;
}

} // namespace runboard
