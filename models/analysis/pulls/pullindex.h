#pragma once

#include "models/domain/forgedata.h"

#include <QMultiHash>

namespace runboard {

/// Finds the pull request of a run. GitHub names it only while it is open, and never for a fork.
class PullIndex
{
public:
    PullIndex() = default;
    explicit PullIndex(const ForgeData &data);

    /// By the branch and the time, so a run from before a force-push is found too.
    std::optional<qint64> pullOf(const Run &run) const;

private:
    struct Entry
    {
        qint64 number = 0;
        QString head;
        TimeRange life;
    };

    /// By fork and branch.
    QMultiHash<std::pair<QString, QString>, Entry> m_byBranch;
    QHash<QString, qint64> m_byHead;
};

/// From its opening to its closing, with some slack for what those set off.
TimeRange lifeOf(const PullRequest &pull);

} // namespace runboard
