#pragma once

#include "models/analysis/judge/commitrules.h"
#include "models/analysis/judge/ruling.h"
#include "models/domain/codehost/checksurvey.h"
#include "models/domain/projects/commitlook.h"
#include "models/index/queries/baselines.h"

namespace runboard::indexing {

/// One commit, with all that the judge has gone by.
struct JudgedCommit
{
    /// Those that test it, newest first.
    std::vector<ExplainedRunPtr> runs;
    std::vector<PullCheck> checks;
    /// How the branches that it is on stood with it, as far as that was looked up.
    std::vector<BranchState> branches;
    /// They ran for each of the last few commits like it, and not for it.
    QStringList missingWorkflows;
    Ruling ruling;
};

/// Puts everything that bears on a commit before the judge. The ruling is the same however the commit was chosen.
class CommitEvidence
{
public:
    /// With a `look`, only its commit may be judged.
    CommitEvidence(IndexedProject &project, const Scope &scope, const CommitLook *look = nullptr);

    /// It then names missing workflows even where they are no longer awaited, which costs a query.
    void nameAllMissingWorkflows() { m_namesAllMissing = true; }

    /// Failures are blamed against the base of `pull`, which may be null.
    JudgedCommit judge(const QString &commit, const PullRequest *pull);

    const CheckSurvey &survey() const { return m_survey; }

private:
    struct Case : CommitFacts
    {
        JudgedCommit judged;
        BranchEvidence evidence;
    };

    std::vector<ExplainedRunPtr> runsTesting(Case &subject);

    void addMissingChecks(Case &subject, QStringList byBases, QStringList byBranches);
    void addBranch(Case &subject, const QString &branch);
    void addMissingWorkflows(Case &subject);
    /// The runs of each of the last few commits that were tested for the same reason, the latest first.
    std::vector<std::vector<Run>> likeCommits(const Occasion &occasion);
    QSet<QString> checkNamesOn(const std::vector<RunId> &runs, const QStringList &commits);

    IndexedProject &m_project;
    const Scope &m_scope;
    Baselines m_baselines;
    /// With the marks of the look, if there is one.
    Project m_known;
    bool m_hasAllRuns = false;
    bool m_namesAllMissing = false;
    CheckSurvey m_survey;
    std::optional<BranchChecks> m_tip;
};

} // namespace runboard::indexing
