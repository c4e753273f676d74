#include "models/index/queries/commitevidence.h"

#include "models/domain/projects/watched.h"
#include "models/index/engine/follower.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/statequery.h"
#include <ranges>

namespace runboard::indexing {

namespace {

constexpr size_t likeCommitsConsulted = 3;

Time firstCreated(std::span<const ExplainedRunPtr> runs)
{
    return std::ranges::min(runs | std::views::transform([](const ExplainedRunPtr &run) { return run->run.created; }));
}

} // namespace

CommitEvidence::CommitEvidence(IndexedProject &project, const Scope &scope, const CommitLook *look)
    : m_project(project)
    , m_scope(scope)
    , m_baselines(project, scope)
    , m_known(project.project())
    , m_hasAllRuns(look && look->hasAllRuns)
    , m_survey(look ? look->survey : project.record<CheckSurvey>().value_or(CheckSurvey()))
    , m_tip(project.record<BranchChecks>())
{
    if (look)
        m_known.marks = look->marks;
}

JudgedCommit CommitEvidence::judge(const QString &commit, const PullRequest *pull)
{
    const Project &project = m_known;
    Case subject{{project, m_survey, m_scope.now, commit, m_project.records<PullRequest>({.commit = commit})}};
    JudgedCommit &judged = subject.judged;
    judged.runs = runsTesting(subject);
    for (const ExplainedRunPtr &run : judged.runs)
        subject.branches.append(run->run.testedBranch());
    for (const auto &[name, branch] : m_survey.branches) {
        if (branch.rules.tip == commit)
            subject.branches.append(QString::fromStdString(name));
    }
    subject.branches.removeDuplicates();
    subject.branches.removeAll(QString());

    Gaps &gaps = subject.evidence.gaps;
    const auto [byBases, byBranches] = requiredChecks(subject, gaps);
    const Baseline baseline = pull ? m_baselines.of(*pull, judged.runs) : Baseline();
    const PullRequest none;
    BlameJudge blame(pull ? *pull : none, baseline);
    judged.checks = checksOf(judged.runs, reportedChecks(subject, m_tip, gaps), byBases + byBranches, blame,
                             std::ranges::count_if(subject.pulls, &PullRequest::isOpen) > 1);

    addMissingChecks(subject, byBases, byBranches);
    for (const QString &branch : std::as_const(subject.branches))
        addBranch(subject, branch);
    if (!judged.runs.empty()) {
        const Time first = firstCreated(judged.runs);
        const auto reachesIt = [first](TimeRange range) { return range.to > first; };
        if (!m_hasAllRuns && subject.branches.isEmpty() && std::ranges::any_of(unlistedRanges(project, {}), reachesIt))
            gaps.push_back({Gap::Kind::UnlistedRuns});
        addMissingWorkflows(subject);
    }
    judged.ruling = Ruling::onReadiness(project, judged.checks, std::move(subject.evidence), m_scope.now);
    return std::move(judged);
}

std::vector<ExplainedRunPtr> CommitEvidence::runsTesting(Case &subject)
{
    const Project &project = m_project.project();
    std::vector<Run> stored = must(m_project.storedRuns().runs({.commit = subject.commit}));
    if (project.abilities.testsMergedResults) {
        for (const PullRequest &pull : subject.pulls) {
            const std::vector<Run> latest = must(m_project.storedRuns().runs({.pullRequest = pull.number, .limit = 1}));
            if (!latest.empty() && testsHeadOf(latest.front(), pull, stored))
                stored.push_back(latest.front());
        }
    }

    std::vector<ExplainedRunPtr> runs = explainedRuns(m_project, idsOf(stored));
    std::erase_if(runs, [&](const ExplainedRunPtr &run) {
        return !project.follows(run->run.workflowId) || !run->run.testsItsCommit();
    });
    std::ranges::stable_sort(runs, std::greater(), [](const ExplainedRunPtr &run) { return run->run.lastStarted(); });
    return runs;
}

void CommitEvidence::addMissingChecks(Case &subject, QStringList byBases, QStringList byBranches)
{
    for (const PullCheck &each : subject.judged.checks) {
        byBases.removeAll(each.check.name);
        byBranches.removeAll(each.check.name);
    }
    if (!byBranches.isEmpty()) {
        // A check that only ever comes for pull requests is not waited for on the branch that they are merged into.
        std::vector<RunId> runs;
        QStringList commits;
        const std::vector<Occasion> occasions = occasionsOf(subject, subject.judged.runs);
        for (const std::vector<Run> &ofCommit :
             occasions.empty() ? std::vector<std::vector<Run>>() : likeCommits(occasions.front())) {
            std::ranges::move(idsOf(ofCommit), std::back_inserter(runs));
            commits.append(ofCommit.front().commit);
        }
        const QSet<QString> onBranch = checkNamesOn(runs, commits);
        const std::vector<Run> ofPulls = must(m_project.storedRuns().runsWith(idsOf(rowsOf(
            m_project, followedRuns(m_project), {"trigger = " + std::to_string(int(Trigger::PullRequest)), 30}))));
        commits.clear();
        std::ranges::transform(ofPulls, std::back_inserter(commits), &Run::commit);
        commits.removeDuplicates();
        const QSet<QString> onlyOnPulls = checkNamesOn(idsOf(ofPulls), commits) - onBranch;
        byBranches.removeIf([&](const QString &name) { return onlyOnPulls.contains(name); });
    }
    for (const QString &name : byBases + byBranches)
        subject.evidence.gaps.push_back({Gap::Kind::MissingCheck, name});
}

QSet<QString> CommitEvidence::checkNamesOn(const std::vector<RunId> &runs, const QStringList &commits)
{
    QSet<QString> names;
    for (const ExplainedRunPtr &run : explainedRuns(m_project, runs)) {
        for (const Execution &job : run->executions)
            names.insert(job.job.name);
    }
    for (const QString &commit : commits) {
        const CheckSurvey::Commit *surveyed = m_survey.commit(commit);
        std::vector<Check> checks = surveyed ? surveyed->checks : std::vector<Check>();
        addReports(checks, m_project.record<PullRequest>({.commit = commit}).value_or(PullRequest()).inspection.checks);
        for (const Check &check : checks)
            names.insert(check.name);
    }
    return names;
}

void CommitEvidence::addBranch(Case &subject, const QString &branch)
{
    const std::string ofOthers = "tested > 0 AND tested = " + std::to_string(m_project.find(branch))
        + " AND commit_start <> " + sqlText(subject.commit.left(commitStartLength).toLower());
    const auto own = std::ranges::find(subject.judged.runs, branch,
                                       [](const ExplainedRunPtr &run) { return run->run.testedBranch(); });
    std::optional<Time> until;
    if (own != subject.judged.runs.end()) {
        const std::vector<RunRow> next =
            rowsOf(m_project, followedRuns(m_project).within({(*own)->run.created + 1s, Time::max()}),
                   {ofOthers, 1, "created", "runs_by_tested"});
        until = next.empty() ? std::nullopt : std::optional(next.front().created);
    }

    ProjectState state{.project = watchingOnly(m_known, branch),
                       .workflows = m_project.workflows(),
                       .awaitsPullRequests = m_scope.state.awaitsPullRequests};
    const auto isOfIt = [&](const BranchState &each) { return each.branch == branch; };
    const ProjectState &known = std::ranges::any_of(m_scope.state.branches, isOfIt) ? m_scope.state : m_scope.judged();
    if (!until)
        std::ranges::copy_if(known.branches, std::back_inserter(state.branches), isOfIt);
    const RowQuery troubled{ofOthers + " AND status < " + std::to_string(int(Outcome::Passed)), 1, "NULL",
                            "runs_by_tested"};
    if (state.branches.empty()
        && !rowsOf(m_project, followedRuns(m_project).within({Time::min(), until.value_or(Time::max())}), troubled)
                .empty())
        state.branches = branchStatesOf(m_project, branch, until);
    // What is wrong with the branch's files now says nothing of an earlier commit.
    if (until)
        state.project.marks.unusableWorkflows.clear();

    const BranchEvidence evidence = state.evidence();
    subject.evidence.hasFailure = subject.evidence.hasFailure || evidence.hasFailure;
    std::ranges::copy(evidence.gaps, std::back_inserter(subject.evidence.gaps));
    std::ranges::move(state.branches, std::back_inserter(subject.judged.branches));
}

void CommitEvidence::addMissingWorkflows(Case &subject)
{
    for (const Occasion &occasion : occasionsOf(subject, subject.judged.runs)) {
        const bool isAwaited = !occasion.began || m_known.marks.syncedAt < *occasion.began + workflowsAwaitedFor;
        if (!isAwaited && !m_namesAllMissing)
            continue;
        std::vector<ExplainedRunPtr> runs = subject.judged.runs;
        std::erase_if(runs, [&](const ExplainedRunPtr &run) {
            return !occasion.branch.isEmpty() && run->run.testedBranch() != occasion.branch;
        });
        for (const QString &workflow : missingWorkflows(m_project.workflows(), likeCommits(occasion), runs)) {
            subject.judged.missingWorkflows.append(workflow);
            if (isAwaited)
                subject.evidence.gaps.push_back({Gap::Kind::AwaitedWorkflow, workflow});
        }
    }
    subject.judged.missingWorkflows.removeDuplicates();
}

std::vector<std::vector<Run>> CommitEvidence::likeCommits(const Occasion &occasion)
{
    constexpr size_t runsConsulted = 200;
    const Time end = occasion.began.value_or(m_scope.now);
    RunSelection earlier = followedRuns(m_project).within({end - Days(28), end});
    std::string isAlike = "trigger = " + std::to_string(int(occasion.trigger)) + " AND commit_start <> "
        + sqlText(occasion.commit.left(commitStartLength).toLower());
    // A new branch or a tag is like the others that are not watched.
    if (!occasion.branch.isEmpty())
        earlier.label = occasion.branch;
    else if (occasion.trigger == Trigger::Push)
        isAlike += " AND label <> " + std::to_string(m_project.find(m_project.project().defaultBranch));

    std::vector<std::vector<Run>> commits;
    for (const Run &run : must(m_project.storedRuns().runsWith(
             idsOf(rowsOf(m_project, earlier, {isAlike, runsConsulted, newestFirst, "runs_by_time"}))))) {
        const auto same =
            std::ranges::find(commits, run.commit, [](const std::vector<Run> &each) { return each.front().commit; });
        if (same != commits.end())
            same->push_back(run);
        else if (commits.size() < likeCommitsConsulted)
            commits.push_back({run});
    }
    return commits;
}

} // namespace runboard::indexing
