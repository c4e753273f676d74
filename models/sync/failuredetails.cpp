#include "models/sync/failuredetails.h"

#include "models/domain/base/text.h"
#include "models/formats/secrets.h"
#include "models/store/excerpts.h"
#include "models/store/runreader.h"

namespace runboard::failuredetails {
namespace {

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

/// On some services a job that runs again keeps its id.
Link cacheKey(const Run &run, const Job &job)
{
    return {{u"%1-%2"_s.arg(run.id.value, QString::number(epochSeconds(job.started.value_or(Time()))))}, job.id};
}

} // namespace

Result<QByteArray> logBytes(const SyncPass &pass, const Run &run, const Job &job, const Call &call)
{
    if (std::optional<QByteArray> cached = pass.logs.find(cacheKey(run, job)))
        return std::move(*cached);
    Result<QByteArray> bytes = pass.provider.log(run, job, call);
    if (bytes && std::ranges::count(*bytes, '\n') > Log::maxLines)
        return failure(Error::Kind::Forbidden,
                       Tr::tr("The log is past the limit of %1 lines.").arg(numberText(Log::maxLines)));
    return std::move(bytes).map(qOverload<QByteArray>(withoutSecrets));
}

Result<LinePrints> printsOfLog(const SyncPass &pass, const Run &run, const Job &job, const Call &call)
{
    const Link key{{u"prints-"_s + cacheKey(run, job).run.value}, job.id};
    if (const std::optional<QByteArray> cached = pass.logs.find(key))
        return LinePrints::fromBytes(*cached);
    Result<QByteArray> bytes = logBytes(pass, run, job, call);
    // A log that is gone has no lines, and is not asked for again.
    if (!bytes && !bytes.error().isFinal())
        return failure(bytes.error());
    LinePrints prints = Log(bytes.value_or(QByteArray())).prints();
    pass.logs.keep(key, prints.toBytes());
    return prints;
}

Result<FetchedLog> fetchLog(SyncPass &pass, const Link &job, const Call &call)
{
    return storedJob(pass, job).and_then([&](const StoredJob &stored) -> Result<FetchedLog> {
        const Result<QByteArray> bytes = logBytes(pass, stored.run, stored.job, call);
        if (bytes && stored.job.isOver())
            pass.logs.keep(cacheKey(stored.run, stored.job), *bytes);
        if (bytes) {
            auto log = std::make_shared<Log>(*bytes);
            log->compareAsIn(Log(store::excerptText(pass.database, stored.job.log.excerpt).value_or(QByteArray())));
            return FetchedLog{std::move(log), stored.job};
        }
        if (stored.job.log.excerpt == 0)
            return failure(bytes.error());
        return store::excerptText(pass.database, stored.job.log.excerpt).map([&](const QByteArray &text) {
            return FetchedLog{std::make_shared<const Log>(text), stored.job, bytes.error()};
        });
    });
}

} // namespace runboard::failuredetails
