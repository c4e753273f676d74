#include "models/sync/changefetcher.h"

#include "models/domain/projects/watched.h"
#include "models/providers/clone.h"
#include "models/providers/common/codehost.h"
#include "models/store/changecache.h"
#include "models/store/codehostrecords.h"
#include "models/store/runreader.h"
#include <future>

namespace runboard {

namespace {

void addDiff(ChangedCode &code, SyncPass &pass, const PullRequest &change, const Call &call)
{
    if (const QString &folder = pass.project.preferences.clone; !folder.isEmpty()) {
        if (const Result<Clone> clone = Clone::at(folder)) {
            code.paths = clone->paths(change.head);
            if (Result<Diff> diff = clone->diff(clone->mergeBase(change), change.head))
                code.diff = std::move(*diff);
        }
    }
    const QString base = change.baseCommit.isEmpty() ? change.baseBranch : change.baseCommit;
    if (code.diff || !pass.provider.codeHost() || base == change.branchLabel())
        return;
    if (Result<Diff> diff = pass.provider.codeHost()->diff(base, change.head, call))
        code.diff = std::move(*diff);
}

} // namespace

void fetchChangedCode(SyncPass &pass, const PullRequest &change, std::span<const Run> failing, const Call &call)
{
    const std::optional<ChangedCode> cached = findChangedCode(pass.logs, change.head);
    ChangedCode code = cached.value_or(ChangedCode());
    std::vector<FileAtCommit> wanted;
    for (const Run &run : failing) {
        if (!run.workflowPath.isEmpty() && !code.workflows.contains(run.workflowPath))
            wanted.push_back({run.workflowPath, run.commit});
    }
    const bool hasGainedAClone = code.paths.isEmpty() && !pass.project.preferences.clone.isEmpty();
    if (failing.empty() || (cached && wanted.empty() && !hasGainedAClone))
        return;

    auto texts = std::async(std::launch::async, [&] {
        return wanted.empty() ? std::vector<Result<QString>>() : pass.provider.files(wanted, call);
    });
    if (!code.diff || hasGainedAClone)
        addDiff(code, pass, change, call);
    for (auto file = wanted.begin(); const Result<QString> &text : texts.get())
        code.workflows.insert(file++->path, text.value_or(QString()));
    keepChangedCode(pass.logs, change.head, code);
    if (!cached || !wanted.empty())
        pass.observer.stored();
}

void fetchOwnChangedCode(SyncPass &pass, const QString &viewer, const Call &call)
{
    if (viewer.isEmpty() || pass.isHalted())
        return;
    Result<std::vector<Run>> runs =
        RunReader(pass.database, pass.project).runs({.updated = TimeRange{pass.now - 24h, Time::max()}});
    if (!pass.check(runs))
        return;
    std::erase_if(*runs, [&](const Run &run) {
        return run.actor != viewer || run.status.outcome == Outcome::Passed || isWatched(run, pass.project);
    });
    std::map<QString, std::vector<Run>> byCommit;
    for (Run &run : runsWithFailures(pass, std::move(*runs)))
        byCommit[run.commit].push_back(std::move(run));
    for (const auto &[commit, failing] : byCommit) {
        const std::optional<PullRequest> pull =
            store::record<PullRequest>(pass.database, pass.project, {.commit = commit}).value_or(std::nullopt);
        if (pull || failing.front().trigger == Trigger::Push)
            fetchChangedCode(pass, pull.value_or(pushOf(commit, {}, failing, pass.project)), failing, call);
    }
}

std::vector<Run> runsWithFailures(SyncPass &pass, std::vector<Run> runs)
{
    if (!pass.check(RunReader(pass.database, pass.project).loadJobs(runs, RunReader::Depth::Jobs)))
        return {};
    std::erase_if(runs, [](const Run &run) {
        return !isFailure(run.status.outcome)
            && std::ranges::none_of(run.jobs, [](const Job &job) { return isFailure(job.status.outcome); });
    });
    return runs;
}

} // namespace runboard
