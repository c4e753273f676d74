#include "models/index/queries/readinessquery.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/findings/findings.h"
#include "models/index/engine/follower.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/commitquery.h"
#include "models/index/queries/overviewquery.h"
#include "models/index/queries/pullquery.h"
#include "models/index/queries/statequery.h"

#include "models/index/engine/pulltable.h"
#include "models/index/queries/commitevidence.h"
#include <QRegularExpression>

namespace runboard::indexing {

namespace {

Result<QString> wholeCommit(IndexedProject &project, const CheckSurvey &survey, const QString &typed)
{
    static const QRegularExpression hash(u"^[0-9a-f]{4,64}$"_s);
    const QString start = typed.trimmed().toLower();
    if (!hash.match(start).hasMatch())
        return failure(
            Error::Kind::BadInput,
            Tr::tr("“%1” is not a commit. Give its hash, or at least its first four characters.").arg(typed));
    const std::string beginsSo = "commit_start GLOB " + sqlText(start.left(commitStartLength) + u'*');
    QStringList commits;
    for (const Run &run :
         must(project.storedRuns().runsWith(idsOf(rowsOf(project, followedRuns(project), {beginsSo})))))
        commits.append(run.commit);
    for (const PullRequest &pull : listedPulls(project, "head GLOB " + sqlText(start + u'*')))
        commits.append(pull.head);
    for (const auto &[name, branch] : survey.branches)
        commits.append(branch.rules.tip);
    commits.removeIf([&](const QString &commit) { return !commit.startsWith(start, Qt::CaseInsensitive); });
    commits.removeDuplicates();
    if (commits.size() == 1)
        return commits.first();
    return failure(Error::Kind::BadInput,
                   commits.isEmpty() ? Tr::tr("No stored run is of the commit %1.").arg(start)
                                     : Tr::tr("%1 could mean %2.").arg(start, listOf(commits)));
}

std::optional<Run> latestRunOn(IndexedProject &project, const QString &branch, const QStringList &workflowIds)
{
    const RunSelection onBranch{workflowIds, branch};
    const std::string testsItsCode = "trigger IN ("
        + sqlList(std::array{Trigger::Push, Trigger::Schedule, Trigger::Manual, Trigger::PullRequest})
        + ") OR tested = label";
    const std::vector<Run> runs =
        must(project.storedRuns().runsWith(idsOf(rowsOf(project, onBranch, {'(' + testsItsCode + ')', 1}))));
    return runs.empty() ? std::nullopt : std::optional(runs.front());
}

/// A fork's branch may be named without its owner.
QString latestCommitOn(IndexedProject &project, const CheckSurvey &survey, const QString &branch)
{
    // The server's word counts where no run has told of the commit yet.
    const CheckSurvey::Branch *known = survey.branch(branch);
    if (known && !known->rules.tip.isEmpty()
        && must(project.storedRuns().runs({.commit = known->rules.tip, .limit = 1})).empty())
        return known->rules.tip;
    const std::optional<Run> run = latestRunOn(project, branch, followedRuns(project).workflowIds);
    for (const PullRequest &pull : listedPulls(project, std::string("open = 1") + openPullsFirst)) {
        const bool isOfIt = pull.branchLabel() == branch || (!run && !known && pull.branch == branch);
        if (isOfIt && (!run || must(project.storedRuns().runs({.commit = pull.head, .limit = 1})).empty()))
            return pull.head;
    }
    if (run)
        return run->commit;
    const std::vector<Run> ofForks = must(project.storedRuns().runs({.branch = branch, .limit = 1}));
    return ofForks.empty() || branch == project.project().defaultBranch ? QString() : ofForks.front().commit;
}

/// The branch's own findings know all its history, so they are taken where the run is still its latest.
std::vector<Finding> breakagesOf(IndexedProject &project, std::span<const BranchState> branches,
                                 const ExplainedRunPtr &run)
{
    std::vector<Finding> standing;
    for (const BranchState &branch : branches)
        std::ranges::copy_if(branch.findings, std::back_inserter(standing), [&](const Finding &finding) {
            return finding.kind() == Finding::Kind::Broken && finding.evidence->run == run->run.id;
        });
    std::vector<Finding> asOfThen = breakagesAsOf(project, run);
    return standing.size() >= asOfThen.size() ? standing : asOfThen;
}

void addOwnResults(IndexedProject &project, const JudgedCommit &judged, Readiness &readiness)
{
    const std::vector<ExplainedRunPtr> &runs = judged.runs;
    std::vector<RunListItem> listItems;
    for (const ExplainedRunPtr &run : runs) {
        listItems.push_back(RunListItem::of(*run));
        if (readiness.title.isEmpty() || run->run.trigger == Trigger::Push)
            readiness.title = run->run.trigger == Trigger::Schedule ? readiness.title : run->run.title;
    }
    readiness.results = workflowResults(judged.checks, listItems);

    for (const WorkflowResult &result : readiness.results) {
        if (result.run && isFailure(result.outcome))
            std::ranges::move(breakagesOf(project, judged.branches,
                                          *std::ranges::find(runs, result.run->run.id,
                                                             [](const ExplainedRunPtr &run) { return run->run.id; })),
                              std::back_inserter(readiness.breakages));
    }
}

/// What stands on the branch blocks its latest commit, though the job has not run on it.
void addStandingResults(IndexedProject &project, const JudgedCommit &judged, Readiness &readiness)
{
    for (const BranchState &branch : judged.branches) {
        if (!branch.isBroken() && (branch.branch != readiness.branch || !branch.hasResult))
            continue;
        auto own = std::ranges::find(readiness.results, branch.workflow.name, &WorkflowResult::name);
        if (own != readiness.results.end() && (isFailure(own->outcome) || !branch.isBroken()))
            continue;
        const auto breakage = std::ranges::find(branch.findings, Finding::Kind::Broken, &Finding::kind);
        const std::optional<Run> latest = latestRunOn(project, branch.branch, {branch.workflow.id});
        if (!branch.isBroken() && !latest)
            continue;
        const RunListItem run =
            listItemsOf(project, selectionOf(project, {branch.isBroken() ? breakage->evidence->run : latest->id}))
                .at(0);
        (own == readiness.results.end() ? readiness.results.emplace_back() : *own) =
            WorkflowResult{branch.workflow.name, branch.isBroken() ? Outcome::Failed : run.outcome, run, true};
        std::ranges::copy_if(branch.findings, std::back_inserter(readiness.breakages),
                             [](const Finding &finding) { return finding.kind() == Finding::Kind::Broken; });
    }
}

} // namespace

Result<Readiness> readinessOf(IndexedProject &project, const Scope &scope, const ReadinessChoice &choice)
{
    CommitEvidence evidence(project, scope);
    evidence.nameAllMissingWorkflows();
    Readiness readiness;
    if (choice.pull) {
        std::vector<PullSummary> found = pullSummaries(project, scope, std::array{*choice.pull});
        if (found.empty())
            return failure(Error::Kind::BadInput,
                           Tr::tr("No stored pull request with the number %1 matches.").arg(*choice.pull));
        readiness.commit = readiness.pull.emplace(std::move(found.front())).pull.head;
    } else if (!choice.commit.isEmpty()) {
        const Result<QString> commit = wholeCommit(project, evidence.survey(), choice.commit);
        if (!commit)
            return failure(commit.error());
        readiness.commit = *commit;
    } else {
        readiness.branch = scope.judged().project.defaultBranch;
        readiness.commit = latestCommitOn(project, evidence.survey(), readiness.branch);
    }
    if (readiness.commit.isEmpty())
        return readiness;

    // A pull request has its blame already, which changes no ruling.
    const JudgedCommit judged = evidence.judge(readiness.commit, nullptr);
    readiness.ruling = judged.ruling;
    if (readiness.pull)
        readiness.pull->ruling = judged.ruling;
    readiness.missingWorkflows = judged.missingWorkflows;
    addOwnResults(project, judged, readiness);
    addStandingResults(project, judged, readiness);
    std::ranges::stable_sort(readiness.results, {}, [](const WorkflowResult &result) {
        return std::tuple(!isFailure(result.outcome), result.isOfEarlierCommit, result.outcome);
    });
    joinAcrossWorkflows(readiness.breakages);
    addSuspects(project, readiness.breakages);
    std::ranges::stable_sort(readiness.breakages, [&](const Finding &left, const Finding &right) {
        return ranksBefore(left, right, scope.now);
    });
    return readiness;
}

} // namespace runboard::indexing
