#pragma once

#include "models/domain/forgedata.h"
#include "models/formats/workflowfile.h"

#include <QHash>

#include <span>

namespace runboard {

/// Which branch the runs count for that do not say so themselves: followers and merge-queue runs.
class Lineage
{
public:
    Lineage() = default;
    /// `runs` are all of the project's, newest first, under their workflows' present names. `rules` are by workflow id.
    Lineage(std::span<const Run> runs, const QHash<QString, FollowRule> &rules, const ForgeData &forge);

    /// The value for `Run::inheritedBranch`.
    QString branchOf(const Run &run) const { return m_branches.value(run.id.value); }
    /// The runs that inherit a branch, newest first.
    const std::vector<Run> &runs() const { return m_runs; }
    /// Whether a merge-queue run has ended that the stored pull requests cannot account for yet.
    bool awaitsPullRequests() const { return m_awaitsPullRequests; }

private:
    void addQueueRuns(std::span<const Run> runs, const ForgeData &forge);
    void addFollowers(std::span<const Run> runs, const QHash<QString, FollowRule> &rules);

    QHash<QString, QString> m_branches;
    std::vector<Run> m_runs;
    bool m_awaitsPullRequests = false;
};

} // namespace runboard
