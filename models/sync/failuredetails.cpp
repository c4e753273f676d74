#include "models/sync/failuredetails.h"

#include "models/domain/text.h"
#include "models/net/parallel.h"
#include "models/store/runreader.h"
#include "models/store/runwriter.h"

namespace runboard::failuredetails {
namespace {

constexpr size_t mostLogsOfARun = 20;

struct StoredJob
{
    Run run;
    Job job;
};

Result<StoredJob> storedJob(SyncPass &pass, const Link &link)
{
    RunReader reader(pass.database, pass.project);
    Result<std::vector<Run>> runs = reader.runs({.id = link.run});
    if (const Done loaded = runs.and_then(
            [&](std::vector<Run> &found) { return reader.loadJobs(found, RunReader::Depth::Everything); });
        !loaded)
        return failure(loaded.error());
    for (const Run &run : *runs) {
        if (const auto job = std::ranges::find(run.jobs, *link.job, &Job::id); job != run.jobs.end())
            return StoredJob{run, *job};
    }
    return failure(Error::Kind::NotFound, Tr::tr("The job is not stored."));
}

Result<QByteArray> logBytes(const SyncPass &pass, const Run &run, const Job &job, const Call &call)
{
    // On some services a job that runs again keeps its id.
    const Link link{{u"%1-%2"_s.arg(run.id.value, QString::number(epochSeconds(job.started.value_or(Time()))))},
                    job.id};
    if (std::optional<QByteArray> cached = pass.logs.find(link))
        return std::move(*cached);
    Result<QByteArray> bytes = pass.provider.log(run, job, call);
    if (bytes && std::ranges::count(*bytes, '\n') > Log::maxLines)
        return failure(Error::Kind::Forbidden,
                       Tr::tr("The log is past the limit of %1 lines.").arg(numberText(Log::maxLines)));
    if (bytes && job.isOver())
        pass.logs.keep(link, *bytes);
    return bytes;
}

bool failsSilently(const SyncPass &pass, const Job &job)
{
    return (job.status.outcome == Outcome::Failed || job.status.outcome == Outcome::Unstable) && job.hadRunner
        && std::ranges::none_of(job.annotations.value_or(QList<Annotation>()), pass.advisor.explainsFailure);
}

/// The jobs of the latest attempt, with a copy replaced by the job that really ran.
std::vector<Job> latestOriginals(const Run &run)
{
    std::vector<Job> originals;
    for (const Job &listed : run.jobs) {
        if (listed.lastAttempt() != run.attempt)
            continue;
        const Job *original = &listed;
        for (const Job &job : run.jobs) {
            if (job.attempt < original->attempt && job.name == listed.name && run.isCopy(listed, job))
                original = &job;
        }
        originals.push_back(*original);
    }
    return originals;
}

} // namespace

Result<FetchedLog> fetchLog(SyncPass &pass, const Link &job, const Call &call)
{
    return storedJob(pass, job).and_then([&](const StoredJob &stored) {
        return logBytes(pass, stored.run, stored.job, call).map([&](const QByteArray &bytes) {
            const auto log = std::make_shared<const Log>(bytes);
            if (failsSilently(pass, stored.job) && stored.job.logErrors.value_or(QList<Annotation>()).isEmpty())
                pass.checkSaved(store::saveLogErrors(pass.database, pass.project.id, job,
                                                     pass.advisor.findingsIn(*log, pass.project)));
            return FetchedLog{log, stored.job.status.outcome};
        });
    });
}

void readErrorsFromLogs(SyncPass &pass, std::vector<Run> runs, const Call &call)
{
    for (Run &run : runs) {
        if (pass.isHalted() || run.fetchState <= FetchState::AnnotationsDue)
            continue;
        // Cut to the limit first, so that a later poll does not go on where this one stopped.
        run.jobs = latestOriginals(run);
        std::erase_if(run.jobs, [&](const Job &job) { return !failsSilently(pass, job); });
        run.jobs.resize(std::min(run.jobs.size(), mostLogsOfARun));
        std::erase_if(run.jobs, [](const Job &job) { return job.logErrors.has_value(); });

        const auto found = inParallel(run.jobs, [&](const Job &job) {
            return logBytes(pass, run, job, call).map([&](const QByteArray &bytes) {
                return pass.advisor.findingsIn(Log(bytes), pass.project);
            });
        });
        for (size_t index = 0; index < found.size(); ++index) {
            const Result<QList<Annotation>> &errors = found[index];
            if (errors || errors.error().isFinal() || pass.check(errors, Tr::tr("a log")))
                pass.checkSaved(store::saveLogErrors(pass.database, pass.project.id, {run.id, run.jobs[index].id},
                                                     errors.value_or(QList<Annotation>())));
        }
    }
}

} // namespace runboard::failuredetails
