#include "models/index/queries/commitquery.h"

#include "models/analysis/findings/suspects.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"

#include "models/analysis/findings/culprit.h"
#include "models/analysis/history/errorgroups.h"
#include "models/index/engine/failures.h"
#include "models/index/queries/coveragequery.h"
#include "models/index/queries/statequery.h"
#include "models/store/excerpts.h"
#include <ranges>

namespace runboard::indexing {

namespace {

constexpr size_t mostSuspectRuns = 600;
constexpr int runsSearchedForGreen = 3000;

const std::string isPush = "trigger = " + std::to_string(int(Trigger::Push));

RunSelection runsOnBranch(IndexedProject &project, const QString &branch, TimeRange range)
{
    RunSelection selection = followedRuns(project).within(range);
    selection.label = branch;
    return selection;
}

/// When a commit reached a branch, by its first push and by the merge of its pull request. Each may be unknown.
struct Arrival
{
    std::optional<Time> pushed;
    std::optional<Time> merged;
};

Arrival arrivalOf(IndexedProject &project, const QString &commit, const QString &branch)
{
    Arrival arrival;
    for (const Run &run : must(project.storedRuns().runs({.commit = commit}))) {
        if (run.trigger == Trigger::Push && run.branchLabel() == branch)
            arrival.pushed = std::min(arrival.pushed.value_or(Time::max()), run.created);
    }
    for (const PullRequest &pull : listedPulls(project, "merge_commit = " + sqlText(commit)))
        arrival.merged = pull.closed;
    return arrival;
}

bool mayHaveACulprit(const Finding &finding)
{
    using enum Finding::Kind;
    return (finding.kind() == Broken || finding.kind() == Slower || finding.kind() == Coverage)
        && !finding.lastGood.isEmpty() && !finding.firstBad.isEmpty() && finding.lastGood != finding.firstBad;
}

std::optional<CommitRange> rangeOf(IndexedProject &project, const Finding &finding)
{
    return project.record<CommitRange>({.key = store::keyOfRecord(CommitRange{finding.lastGood, finding.firstBad})});
}

/// From its first failure, as later commits move the lines.
std::optional<Clues> cluesOf(IndexedProject &project, const Finding &finding)
{
    Query row(
        project.sql(),
        "SELECT value FROM failures INDEXED BY failures_by_error"
        " WHERE error = ? AND project = ? AND created >= ? AND workflow = ? AND label = ? ORDER BY created LIMIT 1");
    if (!row.with(errorNumber(finding.error->key), project.id(), finding.when, project.find(finding.workflowId),
                  project.find(finding.branch))
             .nextRow())
        return std::nullopt;
    const auto first = project.unpacked<ErrorOccurrence>(row.bytes());
    const OpenedLog excerpt = OpenedLog::atError(must(store::excerptText(project.store(), first.excerpt)), first.error);
    const ExplanationPtr explanation = excerptsOf(project)(first.excerpt);
    const auto workflow = std::ranges::find(project.workflows(), finding.workflowId, &Workflow::id);
    QStringList messages{first.error.annotation.message};
    for (const JobError &error : explanation->errors)
        messages.append(error.annotation.message);
    return Clues{first.error, traceOf(first.error, explanation->failures.found(), excerpt), finding.tests, messages,
                 workflow == project.workflows().end() ? QString() : workflow->path};
}

void findSuspects(IndexedProject &project, Finding &finding)
{
    const Arrival good = arrivalOf(project, finding.lastGood, finding.branch);
    const Arrival bad = arrivalOf(project, finding.firstBad, finding.branch);
    const TimeRange pushed{good.pushed.value_or(finding.lastGoodAt) + 1s, bad.pushed.value_or(finding.when) + 1s};
    const TimeRange merged{good.merged ? *good.merged + 1s : pushed.from, bad.merged ? *bad.merged + 1s : pushed.to};

    const std::vector<RunRow> rows =
        rowsOf(project, runsOnBranch(project, finding.branch, pushed), {isPush, mostSuspectRuns});
    const std::vector<PullRequest> pulls =
        listedPulls(project,
                    "merged >= " + std::to_string(epochSeconds(merged.from)) + " AND merged < "
                        + std::to_string(epochSeconds(merged.to)) + " AND base_branch = " + sqlText(finding.branch)
                        + " ORDER BY merged LIMIT " + std::to_string(mostSuspectRuns));
    finding.suspects = suspectsOf(finding, must(project.storedRuns().runsWith(idsOf(rows))), pulls);
    const std::optional<CommitRange> range = rangeOf(project, finding);
    finding.hasAllSuspects = range && range->isWhole;
    if (finding.hasAllSuspects)
        finding.suspects = suspectsAmong(range->commits, finding.suspects);
    std::ranges::reverse(finding.suspects);

    // Where it may have begun earlier, the culprit need not be among them.
    const auto *breakage = std::get_if<Breakage>(&finding.facts);
    if (!breakage || breakage->mayBeOlder || breakage->hasUnreadLogs || !finding.error || !finding.hasAllSuspects
        || !range->wasAskedForFiles)
        return;
    if (const std::optional<Clues> clues = cluesOf(project, finding))
        finding.suspects = ranked(std::move(finding.suspects), range->commits, *clues);
}

} // namespace

void addSuspects(IndexedProject &project, std::vector<Finding> &findings)
{
    for (Finding &finding : findings) {
        if (finding.confirmed && mayHaveACulprit(finding))
            findSuspects(project, finding);
    }
}

std::vector<UnlistedCommits> unlistedCommitsOf(IndexedProject &project)
{
    std::vector<Finding> findings = recentCoverageDrops(project);
    for (BranchState &branch : projectStateOf(project, project.project()).branches)
        std::ranges::move(branch.findings, std::back_inserter(findings));
    std::ranges::stable_sort(findings, std::greater(), [](const Finding &finding) {
        return std::pair(finding.kind() == Finding::Kind::Broken, finding.when);
    });

    std::vector<UnlistedCommits> unlisted;
    std::set<std::pair<QString, QString>> seen;
    for (const Finding &finding : findings) {
        if (!mayHaveACulprit(finding) || !seen.emplace(finding.lastGood, finding.firstBad).second)
            continue;
        const bool wantsFiles = finding.kind() == Finding::Kind::Broken && finding.confirmed;
        if (const std::optional<CommitRange> range = rangeOf(project, finding);
            !range || (wantsFiles && !range->wasAskedForFiles))
            unlisted.push_back({finding.lastGood,
                                finding.firstBad,
                                finding.workflowId,
                                finding.branch,
                                {finding.lastGoodAt + 1s, finding.when + 1s},
                                wantsFiles});
    }
    return unlisted;
}

int commitsSince(IndexedProject &project, const QString &branch, Time time)
{
    Query row(project.sql(),
              "SELECT count(DISTINCT commit_start) "
                  + runsOnBranch(project, branch, {time + 1s, Time::max()}).clauses(project) + " AND " + isPush);
    row.nextRow();
    return int(row.integer());
}

std::optional<GreenCommit> lastGreenCommit(IndexedProject &project, const Scope &scope, const QString &branch)
{
    std::vector<Finding> findings;
    for (const BranchState &state : scope.judged().branches) {
        if (state.branch == branch)
            std::ranges::copy(state.findings, std::back_inserter(findings));
    }
    if (std::ranges::count(findings, Finding::Kind::Broken, &Finding::kind) == 0)
        return std::nullopt;
    const std::map<QString, QString> excused = longRedWorkflows(findings, branch, scope.now);

    RunSelection selection = runsOnBranch(project, branch, {Time::min(), Time::max()});
    selection.workflowIds.removeIf([&](const QString &id) {
        const auto workflow = std::ranges::find(project.workflows(), id, &Workflow::id);
        return excused.contains(id) || workflow == project.workflows().end() || !workflow->active;
    });
    if (selection.workflowIds.isEmpty())
        return std::nullopt;
    std::vector<BranchRun> newestFirst;
    Query rows(project.sql(),
               "SELECT remote_id, commit_start, workflow, status " + selection.clauses(project, "runs_by_time")
                   + " AND tested = label ORDER BY created DESC LIMIT ?");
    for (rows.with(runsSearchedForGreen); rows.nextRow();)
        newestFirst.push_back({{rows.text()}, rows.text(), rows.integer(), Outcome(rows.integer())});

    // A run can pass by skipping the job that is broken.
    QSet<QString> broken;
    for (const Finding &finding : findings) {
        if (finding.kind() == Finding::Kind::Broken && !excused.contains(finding.workflowId))
            broken.insert(finding.firstBad.left(commitStartLength).toLower());
    }
    const auto firstBad = std::ranges::find_if(std::views::reverse(newestFirst),
                                               [&](const BranchRun &run) { return broken.contains(run.commit); });
    newestFirst.erase(newestFirst.begin(), firstBad.base());
    const std::optional<RunId> green = lastGreenRun(newestFirst);
    const std::vector<Run> runs = green ? must(project.storedRuns().runsWith(std::array{*green})) : std::vector<Run>();
    if (runs.empty())
        return std::nullopt;
    const auto names = std::views::values(excused);
    return GreenCommit{runs.front().commit, runs.front().created, {names.begin(), names.end()}};
}

} // namespace runboard::indexing
