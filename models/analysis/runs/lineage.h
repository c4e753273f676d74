#pragma once

#include "models/domain/codehost/pullrequest.h"
#include "models/formats/workflowfile.h"

#include <QHash>

#include <span>

namespace runboard {

/// Which branch the runs count for that do not say so themselves: followers and merge-queue runs.
class Lineage
{
public:
    using FindPull = std::function<std::optional<PullRequest>(qint64 number)>;

    /// How long before a follower the runs that it descends from may have ended.
    static constexpr auto reach = 24h;

    /// `runs` are newest first, under their workflows' present names. `rules` are by workflow id.
    Lineage(std::span<const Run> runs, const QHash<QString, FollowRule> &rules, const FindPull &findPull);

    /// The value for `Run::inheritedBranch`.
    QString branchOf(const Run &run) const { return m_branches.value(run.id.value); }

private:
    void addQueueRuns(std::span<const Run> runs, const FindPull &findPull);
    void addFollowers(std::span<const Run> runs, const QHash<QString, FollowRule> &rules);

    QHash<QString, QString> m_branches;
};

/// The pull request that a merge-queue run tests.
std::optional<qint64> queuedPullOf(const Run &run);

} // namespace runboard
