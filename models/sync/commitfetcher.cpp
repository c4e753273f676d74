#include "models/sync/commitfetcher.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/store/codehostrecords.h"
#include "models/store/runreader.h"
#include <ranges>

namespace runboard {

namespace {

constexpr size_t mostRangesInATurn = 30;
constexpr size_t mostRangesWithoutAToken = 2;
constexpr size_t mostRunsAskedForCommits = 50;

using RangeRuns = std::pair<UnlistedCommits, std::vector<Run>>;

Result<std::vector<Commit>> commitsIn(Provider &provider, const RangeRuns &wanted, const Call &call)
{
    const auto &[range, newestFirst] = wanted;
    Result<std::vector<Commit>> commits = provider.commitsBetween(range.base, range.head, call);
    if (commits || commits.error().kind != Error::Kind::NotFound || newestFirst.size() > mostRunsAskedForCommits)
        return commits;

    commits = {};
    for (const Run &run : std::views::reverse(newestFirst)) {
        const Result<std::vector<Commit>> own = provider.commitsOf(run, call);
        if (!own)
            return own;
        commits->insert(commits->end(), own->begin(), own->end());
    }
    return commits;
}

} // namespace

void fetchSuspectCommits(SyncPass &pass, const Call &call)
{
    if (pass.isHalted() || !(pass.hasStored || pass.round.request.thorough))
        return;
    const Result<std::vector<UnlistedCommits>> unlisted = pass.advisor.unlistedCommits(pass.project.id, call.stop);
    if (!pass.check(unlisted))
        return;

    std::vector<RangeRuns> wanted;
    RunReader reader(pass.database, pass.project);
    for (const UnlistedCommits &range :
         *unlisted | std::views::take(pass.isFrugal() ? mostRangesWithoutAToken : mostRangesInATurn)) {
        const Result<std::vector<Run>> runs = reader.runs({.created = range.created,
                                                           .workflowId = range.workflowId,
                                                           .branch = range.branch,
                                                           .limit = mostRunsAskedForCommits + 1});
        if (!pass.check(runs))
            return;
        wanted.emplace_back(range, *runs);
    }

    const auto replies =
        inParallel(wanted, [&](const RangeRuns &each) { return commitsIn(pass.provider, each, call); });
    std::vector<CommitRange> ranges;
    for (size_t index = 0; index < wanted.size(); ++index) {
        const Result<std::vector<Commit>> &commits = replies[index];
        if (!commits && !commits.error().isFinal()) {
            pass.note(commits.error(), Tr::tr("the commits of a breakage"));
            continue;
        }
        CommitRange &range = ranges.emplace_back(CommitRange{wanted[index].first.base, wanted[index].first.head});
        // After a force push the list may not lead to the commit that failed.
        range.isWhole = commits && commits->size() <= CommitRange::mostCommits
            && std::ranges::count(*commits, range.head, &Commit::id) > 0;
        if (range.isWhole)
            range.commits = *commits;
    }
    pass.checkSaved(store::saveRecords(pass.database, pass.project.id, ranges));
}

} // namespace runboard
