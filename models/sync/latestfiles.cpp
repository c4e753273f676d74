#include "models/sync/latestfiles.h"

#include "models/domain/projects/watched.h"
#include "models/store/runreader.h"
#include "models/sync/workflowfetcher.h"

#include <QSet>

namespace runboard {

namespace {

/// Of each followed workflow, its latest few on each watched branch and anywhere. Newest first.
Result<std::vector<Run>> latestRuns(const SyncPass &pass, RunReader &reader)
{
    constexpr size_t runsOfEach = 30;
    Result<std::vector<Run>> workflows = reader.runs({.subset = RunQuery::Subset::LatestOfEachWorkflow});
    if (!workflows)
        return workflows;
    std::vector<Run> all;
    for (const Run &latest : *workflows) {
        const QStringList branches = watchedBranches(pass.project, latest.workflowId) << QString();
        if (pass.project.follows(latest.workflowId)) {
            for (const QString &branch : branches) {
                const Result<std::vector<Run>> runs =
                    reader.runs({.workflowId = latest.workflowId,
                                 .branch = branch.isEmpty() ? std::nullopt : std::optional(branch),
                                 .limit = runsOfEach});
                if (!runs)
                    return runs;
                all.insert(all.end(), runs->begin(), runs->end());
            }
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const Run &run) { return std::pair(run.created, run.number); });
    return all;
}

} // namespace

void fetchLatestFiles(SyncPass &pass, const Call &call)
{
    RunReader reader(pass.database, pass.project);
    const Result<std::vector<Run>> all = latestRuns(pass, reader);
    if (pass.isHalted() || !pass.check(all))
        return;
    const auto mayCount = [&](const Run &run) {
        return isWatched(run, pass.project)
            || (run.trigger == Trigger::Follower && run.branch == pass.project.defaultBranch);
    };
    // Of each workflow: its latest decided run on each watched branch, and its latest finished run anywhere.
    QSet<std::pair<QString, QString>> taken;
    std::vector<Run> runs;
    for (const Run &run : *all) {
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
    std::ranges::stable_partition(runs, mayCount);
    std::vector<JobNames> jobNameSets;
    for (const Run &run : runs) {
        // Without a token each file costs a request, which a single job is not worth.
        if (run.jobs.size() > 1 || run.trigger == Trigger::Follower || !pass.isFrugal())
            jobNameSets.push_back(JobNames::of(run));
    }
    fetchWorkflowFiles(pass, jobNameSets, call);
}

} // namespace runboard
