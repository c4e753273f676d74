#include "models/monitor/diagnosis.h"

#include "models/domain/base/text.h"
#include "models/store/runreader.h"
#include "models/sync/failuredetails.h"

namespace runboard {

Result<OpenedLog> openLog(SyncPass &pass, const Link &job, const Call &call)
{
    return failuredetails::fetchLog(pass, job, call).map([](const failuredetails::FetchedLog &fetched) {
        OpenedLog opened = fetched.job.status.outcome == Outcome::Passed || !fetched.job.isOver()
            ? OpenedLog{fetched.log}
            : OpenedLog::atErrors(fetched.log, firstFailureOf(fetched.job));
        if (fetched.problem)
            opened.whyAbridged = fetched.problem->message;
        return opened;
    });
}

Result<Comparison> compareWithPass(SyncPass &pass, const Link &job, const Link &lastPass, const Call &call)
{
    const Result<std::vector<Run>> runs =
        RunReader(pass.database, pass.project).runsWith(std::array{lastPass.run, job.run});
    if (!runs || runs->size() < 2)
        return runs ? failure(Error::Kind::NotFound, Tr::tr("The job is not stored.")) : failure(runs.error());
    Comparison comparison{runs->front(), runs->back()};
    if (comparison.good.commit != comparison.bad.commit)
        comparison.commits = pass.provider.commitsBetween(comparison.good.commit, comparison.bad.commit, call);

    const Result<failuredetails::FetchedLog> bad = failuredetails::fetchLog(pass, job, call);
    const Result<failuredetails::FetchedLog> good =
        bad.and_then([&](const auto &) { return failuredetails::fetchLog(pass, lastPass, call); });
    if (!good) {
        comparison.problem = good.error().message;
        return comparison;
    }
    comparison.goodImage = good->log->runnerImage();
    comparison.badImage = bad->log->runnerImage();
    comparison.newErrors = newErrors(*bad->log, *good->log);
    return comparison;
}

} // namespace runboard
