#include "models/index/trackreader.h"

#include "models/analysis/findings/latestresults.h"

namespace runboard {

namespace {

constexpr size_t otherRunsKept = 20;

/// Newest first. The runs that it passes on the way go to `track.otherRuns`.
Result<std::vector<Run>> latestWatchedRuns(const TrackReader &reader, Track &track, size_t count)
{
    track.otherRuns.clear();
    const auto accepts = [&](const Run &run) {
        const bool isOther = run.fork.isEmpty() && run.trigger > Trigger::Manual && run.trigger != Trigger::PullRequest;
        if (isOther && track.otherRuns.size() < otherRunsKept && reader.lineage.branchOf(run) != track.branch)
            track.otherRuns.push_back(run);
        return run.testedBranch() == track.branch;
    };
    return reader.runs
        .runs({.workflowId = track.workflow.id, .branch = track.branch, .accepts = accepts, .limit = count})
        .map([&](std::vector<Run> runs) {
            const auto direct = std::ssize(runs);
            for (const Run &run : reader.lineage.runs()) {
                if (run.workflowId == track.workflow.id && run.inheritedBranch == track.branch
                    && runs.size() < size_t(direct) + count)
                    runs.push_back(run);
            }
            std::ranges::inplace_merge(runs, runs.begin() + direct, std::greater(),
                                       [](const Run &run) { return std::pair(run.created, run.number); });
            runs.resize(std::min(runs.size(), count));
            return runs;
        });
}

Result<bool> dependsOnOlderRuns(RunReader &reader, const Track &track)
{
    const LatestResults latest(track);
    std::vector<const Streak *> streaks = latest.brokenJobs();
    if (latest.brokenWorkflow())
        streaks.push_back(latest.brokenWorkflow());
    if (!std::ranges::all_of(streaks, &Streak::lastGood))
        return true;
    return reader.troubleBefore(track.runs.front()->run.created + 1s, track.workflow.id, track.branch)
        .map([&](const std::vector<PastTrouble> &troubles) {
            return std::ranges::any_of(troubles, [&](const PastTrouble &trouble) {
                return trouble.trigger <= Trigger::Manual && !latest.supersedes(trouble.job, trouble.event);
            });
        });
}

} // namespace

Result<Track> TrackReader::read(const Workflow &workflow, const QString &branch, size_t length) const
{
    Track track{workflow, branch};
    for (size_t count = length;; count *= 4) {
        const Result<std::vector<RunPtr>> latest = latestWatchedRuns(*this, track, count).and_then(explained);
        if (!latest)
            return failure(latest.error());
        track.runs.assign(latest->rbegin(), latest->rend());
        const Result<bool> goesOn =
            latest->size() == count && workflow.active ? dependsOnOlderRuns(runs, track) : false;
        if (!goesOn)
            return failure(goesOn.error());
        if (!*goesOn)
            return track;
    }
}

} // namespace runboard
