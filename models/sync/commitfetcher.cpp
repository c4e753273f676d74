#include "models/sync/commitfetcher.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/clone.h"
#include "models/store/codehostrecords.h"
#include "models/store/runreader.h"
#include <ranges>

namespace runboard {

namespace {

constexpr size_t mostRangesInATurn = 30;
constexpr size_t mostRangesWithoutAToken = 2;
constexpr size_t mostRunsAskedForCommits = 50;
/// Each costs a request, unless the clone has it.
constexpr size_t mostCommitsRanked = 40;
constexpr size_t mostDiffsInATurn = 400;
constexpr size_t mostFilesKept = 300;
constexpr size_t mostEditsKept = 60;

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

std::vector<Edit> editsIn(const FileDiff &file)
{
    std::vector<Edit> edits;
    int nextLine = 1;
    for (bool isInEdit = false; const DiffLine &line : file.lines) {
        const bool isChange = line.isAdded() || line.isRemoved();
        if (isChange && !isInEdit)
            edits.push_back({line.newNumber.value_or(nextLine)});
        if (line.isAdded() && edits.back().added++ == 0)
            edits.back().line = *line.newNumber;
        if (line.isRemoved())
            ++edits.back().removed;
        if (line.newNumber)
            nextLine = *line.newNumber + 1;
        isInEdit = isChange;
    }
    return edits.size() > mostEditsKept || file.withheld ? std::vector<Edit>() : edits;
}

void takeFiles(Commit &commit, const Diff &diff)
{
    commit.hasAllFiles = !diff.isCut && diff.files.size() <= mostFilesKept;
    for (const FileDiff &file : diff.files | std::views::take(mostFilesKept)) {
        if (!file.newPath.isEmpty())
            commit.files.push_back({file.newPath, editsIn(file)});
        if (!file.oldPath.isEmpty() && file.oldPath != file.newPath)
            commit.files.push_back({file.oldPath});
    }
}

/// From the clone, or else from the service. A range that meets a passing fault, or lacks a token, is left for later.
void addFiles(SyncPass &pass, std::span<CommitRange *const> ranges, const Call &call)
{
    std::vector<std::pair<CommitRange *, Commit *>> wanted;
    for (CommitRange *range : ranges) {
        const size_t count = range->commits.size() > mostCommitsRanked ? 0 : range->commits.size();
        if (wanted.size() + count > mostDiffsInATurn)
            continue;
        range->wasAskedForFiles = true;
        for (Commit &commit : std::span(range->commits).first(count))
            wanted.emplace_back(range, &commit);
    }
    const QString &folder = pass.project.preferences.clone;
    const Result<Clone> clone = folder.isEmpty() || wanted.empty() ? failure(Error::Kind::NotFound) : Clone::at(folder);
    const bool mayAsk = !pass.isFrugal();
    const auto answers = inParallel(wanted, [&](const auto &each) {
        Commit &commit = *each.second;
        Result<Diff> diff = clone.and_then([&](const Clone &own) { return own.changesOf(commit.id); });
        if (!diff && mayAsk)
            diff = pass.provider.changesOf(commit.id, call);
        commit.files.clear();
        return diff.map([&](const Diff &found) { takeFiles(commit, found); });
    });
    for (auto range = wanted.begin(); const Done &answer : answers) {
        const bool mayPass = !answer && !answer.error().isFinal();
        if (mayPass)
            pass.note(answer.error(), Tr::tr("the files of a suspect"));
        if (mayPass || (!answer && !mayAsk))
            range->first->wasAskedForFiles = false;
        ++range;
    }
}

} // namespace

void fetchSuspectCommits(SyncPass &pass, const Call &call)
{
    if (pass.isHalted() || !(pass.hasStored || pass.round.request.thorough))
        return;
    Result<std::vector<UnlistedCommits>> unlisted = pass.advisor.unlistedCommits(pass.project.id, call.stop);
    if (!pass.check(unlisted))
        return;

    // A small quota is not spent on listing a range again for its files.
    std::erase_if(*unlisted, [&](const UnlistedCommits &range) {
        return pass.isFrugal()
            && store::record<CommitRange>(pass.database, pass.project,
                                          {.key = store::keyOfRecord(CommitRange{range.base, range.head})})
                   .value_or(std::nullopt);
    });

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
    std::vector<CommitRange *> ofBreakages;
    ranges.reserve(wanted.size());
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
        if (wanted[index].first.wantsFiles)
            ofBreakages.push_back(&range);
    }
    addFiles(pass, ofBreakages, call);
    pass.checkSaved(store::saveRecords(pass.database, pass.project.id, ranges));
}

} // namespace runboard
