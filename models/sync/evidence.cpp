#include "models/sync/evidence.h"

#include "models/analysis/logerrors.h"
#include "models/domain/text.h"
#include "models/net/parallel.h"
#include "models/store/runreader.h"
#include "models/store/runwriter.h"

namespace runboard::evidence {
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

bool failsSilently(const Job &job)
{
    const auto tells = [](const Annotation &annotation) {
        return annotation.level == Annotation::Level::Failure && !interpret(annotation).noise;
    };
    return (job.status.outcome == Outcome::Failed || job.status.outcome == Outcome::Unstable) && job.hadRunner
        && std::ranges::none_of(job.annotations.value_or(QList<Annotation>()), tells);
}

/// The jobs of the latest attempt, with a copy replaced by the job that really ran.
std::vector<Job> latestOriginals(const Run &run)
{
    std::vector<Job> originals;
    for (const Job &listed : run.jobs) {
        if (listed.attempt != run.attempt)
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

QList<Annotation> findingsIn(const Log &log, const Project &project)
{
    return errorsAsAnnotations(log)
        + (project.abilities.annotates ? QList<Annotation>() : deprecationsAsAnnotations(log));
}

} // namespace

Result<OpenedLog> openLog(SyncPass &pass, const Link &job, const Call &call)
{
    return storedJob(pass, job).and_then([&](const StoredJob &stored) {
        return logBytes(pass, stored.run, stored.job, call).map([&](const QByteArray &bytes) {
            const auto log = std::make_shared<const Log>(bytes);
            if (failsSilently(stored.job) && stored.job.logErrors.value_or(QList<Annotation>()).isEmpty())
                pass.checkSaved(
                    store::saveLogErrors(pass.database, pass.project.id, job, findingsIn(*log, pass.project)));
            return OpenedLog{log, stored.job.status.outcome == Outcome::Passed ? std::vector<int>() : errorLines(*log)};
        });
    });
}

void readErrorsFromLogs(SyncPass &pass, std::vector<Run> runs, const Call &call)
{
    for (Run &run : runs) {
        if (pass.isHalted() || run.details <= Details::AnnotationsDue)
            continue;
        // Cut to the limit first, so that a later poll does not go on where this one stopped.
        run.jobs = latestOriginals(run);
        std::erase_if(run.jobs, std::not_fn(failsSilently));
        run.jobs.resize(std::min(run.jobs.size(), mostLogsOfARun));
        std::erase_if(run.jobs, [](const Job &job) { return job.logErrors.has_value(); });

        const auto found = inParallel(run.jobs, [&](const Job &job) {
            return logBytes(pass, run, job, call).map([&](const QByteArray &bytes) {
                return findingsIn(Log(bytes), pass.project);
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

Result<Comparison> compare(SyncPass &pass, const Link &job, const Link &lastPass, const Call &call)
{
    const Result<StoredJob> bad = storedJob(pass, job);
    const Result<StoredJob> good = storedJob(pass, lastPass);
    if (!bad || !good)
        return failure(bad ? good.error() : bad.error());

    Comparison comparison{good->run, bad->run};
    if (good->run.commit != bad->run.commit)
        comparison.commits = pass.provider.commitsBetween(good->run.commit, bad->run.commit, call);
    const Result<QByteArray> badBytes = logBytes(pass, bad->run, bad->job, call);
    const Result<QByteArray> goodBytes =
        badBytes.and_then([&](const QByteArray &) { return logBytes(pass, good->run, good->job, call); });
    if (!goodBytes) {
        comparison.problem = goodBytes.error().message;
        return comparison;
    }
    const Log badLog(*badBytes);
    const Log goodLog(*goodBytes);
    comparison.goodImage = goodLog.runnerImage();
    comparison.badImage = badLog.runnerImage();
    comparison.newErrors = newErrors(badLog, goodLog);
    return comparison;
}

} // namespace runboard::evidence
