#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/codehost/checksurvey.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// What is stored about one commit, apart from its runs.
struct CommitFacts
{
    const Project &project;
    const CheckSurvey &survey;
    Time now;
    QString commit;
    /// Those whose head it is.
    std::vector<PullRequest> pulls;
    /// Those that it is on.
    QStringList branches;
};

/// The names of the checks that must pass.
struct RequiredChecks
{
    /// By the base branches of its open pull requests.
    QStringList byBases;
    QStringList byBranches;
};

/// Both add to `gaps` what has not been read. `tip` has the checks of the default branch's latest commit.
RequiredChecks requiredChecks(const CommitFacts &facts, Gaps &gaps);
std::vector<Check> reportedChecks(const CommitFacts &facts, const std::optional<BranchChecks> &tip, Gaps &gaps);

/// Adds `more` to `checks`. Of two reports of one check, a failure stands.
void addReports(std::vector<Check> &checks, std::span<const Check> more);

/// A merged-results pipeline does not name the head that it was made of. The latest one of a pull request counts for
/// its present head unless it is older than that. `atHead` are the runs of the head itself, newest first.
bool testsHeadOf(const Run &latest, const PullRequest &pull, std::span<const Run> atHead);

/// One reason for which a commit is tested.
struct Occasion
{
    QString commit;
    Trigger trigger = Trigger::Push;
    /// Of a push, if the branch is watched by its name.
    QString branch;
    /// Absent while it is the tip of that branch and has no run there, as no service says when it was pushed.
    std::optional<Time> began;
};

/// Those that its runs show, and those that have started none yet: an open pull request, or a watched branch whose tip
/// it has become. `runs` are newest first.
std::vector<Occasion> occasionsOf(const CommitFacts &facts, std::span<const ExplainedRunPtr> runs);

/// The names of the workflows that ran for each of the `earlier` commits, and are not among `runs`.
QStringList missingWorkflows(std::span<const Workflow> workflows, std::span<const std::vector<Run>> earlier,
                             std::span<const ExplainedRunPtr> runs);

/// After an occasion has begun, a missing workflow may still start for so long.
inline constexpr auto workflowsAwaitedFor = 5min;

} // namespace runboard
