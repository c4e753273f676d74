#include "models/sync/latestevidence.h"

#include "models/analysis/projectstate.h"
#include "models/store/runreader.h"
#include "models/sync/evidence.h"
#include "models/sync/workflowfetcher.h"

#include <QSet>

namespace runboard {

void fetchLatestEvidence(SyncPass &pass, Evidence wanted, const Call &call)
{
    RunReader reader(pass.database, pass.project);
    const auto all = pass.catalog->runs(pass.database, pass.project);
    if (pass.isHalted() || !pass.check(all))
        return;
    const auto mayCount = [&](const Run &run) {
        return isWatched(run, pass.project)
            || (run.trigger == Trigger::Follower && run.branch == pass.project.defaultBranch);
    };
    // Of each workflow: its latest decided run on each watched branch, and its latest finished run anywhere.
    QSet<std::pair<QString, QString>> taken;
    std::vector<Run> runs;
    for (const Run &run : **all) {
        const bool isResult = mayCount(run) && isDecided(run.status.outcome);
        const std::pair place(run.workflowId, isResult ? run.branch : QString());
        if (!run.live && pass.project.follows(run.workflowId) && !taken.contains(place)) {
            taken.insert(place);
            runs.push_back(run);
        }
    }
    if (!pass.check(reader.loadJobs(runs, RunReader::Depth::Jobs)))
        return;

    // Watched ones first: a pull request may have changed the file.
    const auto others = std::ranges::stable_partition(runs, mayCount);
    std::vector<JobRoster> rosters;
    for (const Run &run : runs) {
        // Without a token each file costs a request, which a single job is not worth.
        if (run.jobs.size() > 1 || run.trigger == Trigger::Follower || !pass.isFrugal())
            rosters.push_back(JobRoster::of(run));
    }
    fetchWorkflowFiles(pass, rosters, call);

    runs.erase(others.begin(), others.end());
    std::erase_if(runs, [](const Run &run) { return !isFailure(run.status.outcome); });
    // Some services find a log by its job's address.
    if (wanted == Evidence::FilesAndLogs && (!pass.isAnonymous || !pass.project.abilities.downloadsNeedToken)
        && pass.check(reader.loadJobs(runs, RunReader::Depth::Everything)))
        evidence::readErrorsFromLogs(pass, std::move(runs), call);
}

} // namespace runboard
