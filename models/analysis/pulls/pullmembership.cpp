#include "models/analysis/pulls/pullmembership.h"

#include "models/domain/base/text.h"

namespace runboard {

TimeRange lifeOf(const PullRequest &pull)
{
    return {pull.created - 1min, pull.isOpen() || !pull.closed ? Time::max() : *pull.closed + 10min};
}

std::optional<qint64> pullOpenAt(const Run &run, std::span<const PullRequest> fromItsBranch)
{
    const auto best = std::ranges::max_element(fromItsBranch, {}, [&](const PullRequest &pull) {
        return std::tuple(lifeOf(pull).contains(run.created), pull.head == run.commit, pull.created);
    });
    return best != fromItsBranch.end() && lifeOf(*best).contains(run.created) ? std::optional(best->number)
                                                                              : std::nullopt;
}

bool isOfBranch(const Run &run, const QString &branch)
{
    return run.branch == branch && run.fork.isEmpty() && run.trigger <= Trigger::Manual;
}

bool belongsTo(const Run &run, const PullRequest &pull)
{
    if (pull.isPush())
        return run.commit == pull.head
            ? run.testsItsCommit()
            : pull.branch != pull.baseBranch && isOfBranch(run, pull.branch) && run.created < pull.updated;
    return run.pullRequest == pull.number
        || (run.commit == pull.head && (run.trigger <= Trigger::Manual || run.trigger == Trigger::PullRequest)
            && !isOfBranch(run, pull.baseBranch));
}

bool deploys(const Deployment &deployment, const PullRequest &pull, const QString &defaultBranch, bool isOwnCommit)
{
    const bool isItsMerge = !pull.mergeCommit.isEmpty() && deployment.commit == pull.mergeCommit;
    if (isItsMerge || deployment.ref == defaultBranch)
        return isItsMerge;
    return deployment.commit == pull.head || isOwnCommit
        || (deployment.ref.contains(u"pull/") && deployment.ref.contains(u"pull/%1/"_s.arg(pull.number)))
        || (pull.fork.isEmpty() && deployment.ref == pull.branch && lifeOf(pull).contains(deployment.created));
}

} // namespace runboard
