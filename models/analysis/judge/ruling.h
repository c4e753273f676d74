#pragma once

#include "models/analysis/judge/checks.h"
#include "models/domain/codehost/gap.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// What the latest results of some branches come to.
struct BranchEvidence
{
    bool hasFailure = false;
    bool hasResult = false;
    Gaps gaps;
};

/// An answer of the judge. Nothing else can make one that has passed.
class Ruling
{
public:
    Ruling() = default;

    /// Does any job's latest result on the watched branches stand as a failure?
    static Ruling onHealth(const Project &project, BranchEvidence branches, Time now);
    /// Has everything on one commit ended and passed? `branches` are those that it is on.
    static Ruling onReadiness(const Project &project, std::span<const PullCheck> checks, BranchEvidence branches,
                              Time now);

    /// Failed, passed or unknown.
    Outcome outcome() const
    {
        if (m_hasFailure)
            return Outcome::Failed;
        return m_gaps.empty() ? Outcome::Passed : Outcome::Unknown;
    }
    /// The weightiest first.
    const Gaps &gaps() const { return m_gaps; }
    std::optional<Gap::Kind> weightiestGap() const
    {
        return m_gaps.empty() ? std::nullopt : std::optional(m_gaps.front().kind);
    }

private:
    static Ruling on(const QString &subject, const Project &project, BranchEvidence branches, Time now);

    bool m_hasFailure = false;
    Gaps m_gaps{Gap{Gap::Kind::NotSynced}};
};

} // namespace runboard
