#include "models/index/queries/matrixquery.h"

#include "models/analysis/findings/suspects.h"
#include "models/analysis/heatmaps/historygrid.h"
#include "models/analysis/heatmaps/workflowgrid.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/commitquery.h"
#include "models/index/queries/scopequery.h"

namespace runboard::indexing {

namespace {

std::vector<ExplainedRunPtr> latestResults(IndexedProject &project, const RunSelection &inView)
{
    QStringList workflows = inView.workflowIds;
    workflows.sort();
    std::vector<RunRow> latest;
    readDigested(project, inView, [&] {
        for (const QString &id : std::as_const(workflows)) {
            const RunSelection own = inView.ofWorkflow(id);
            // The tally spares a search through all runs of a workflow that is never watched.
            const bool hasWatchedResult = TallyReader(project, own).sum<RunTally>().watched.results().decided > 0;
            std::vector<RunRow> rows = hasWatchedResult
                ? rowsOf(project, own, {"has_jobs AND watched AND " + sqlOutcomes("outcome", isDecided), 1})
                : std::vector<RunRow>();
            std::ranges::move(rows.empty() ? rowsOf(project, own, {"has_jobs", 1}) : rows, std::back_inserter(latest));
        }
    });
    return explainedRuns(project, idsOf(latest));
}

/// Of the latest `most` commits, each one's latest run of each workflow and event.
std::vector<RunId> latestRunsOfCommits(IndexedProject &project, const RunSelection &runs, size_t most)
{
    // A schedule can run on one commit thousands of times.
    constexpr int mostRunsLookedAt = 50'000;
    std::vector<RunId> ids;
    QSet<QString> commits;
    std::set<std::tuple<QString, qint64, qint64>> seen;
    Query rows(project.sql(),
               "SELECT remote_id, commit_start, workflow, trigger " + runs.clauses(project, "runs_by_time")
                   + " AND trigger <> " + std::to_string(int(Trigger::Other)) + " ORDER BY created DESC LIMIT ?");
    for (rows.with(mostRunsLookedAt); rows.nextRow();) {
        const RunId id{rows.text()};
        const QString commit = rows.text();
        const qint64 workflow = rows.integer();
        commits.insert(commit);
        if (size_t(commits.size()) > most)
            break;
        if (seen.emplace(commit, workflow, rows.integer()).second)
            ids.push_back(id);
    }
    return ids;
}

void nameCommit(IndexedProject &project, BranchCommit &commit)
{
    // Only a push has the commit's message as its title.
    const Run &first = std::ranges::min(commit.runs, {}, [](const ExplainedRunPtr &each) {
                           return std::pair(each->run.trigger != Trigger::Push, each->run.created);
                       })->run;
    Suspect named = suspectOf({commit.id, first.title, first.actor});
    for (const PullRequest &pull : listedPulls(project, "merge_commit = " + sqlText(commit.id)))
        named = {commit.id, pull.title, pull.author, pull.number};
    commit.title = (named.pullRequest ? u"#%1"_s.arg(*named.pullRequest) : shortHash(commit.id)) + u' ' + named.title;
    commit.author = named.author;
    commit.time = first.created;
}

} // namespace

MatrixView matrixView(IndexedProject &project, const Scope &scope)
{
    const RunSelection inView = runsInView(project, scope);
    MatrixView view{.latest = latestResults(project, inView),
                    .passCounts = tallyOf<JobTally>(project, inView).passCounts()};
    if (!view.latest.empty())
        view.featured = featuredRun(view.latest, project.project());
    else if (const std::vector<RunRow> newest = rowsOf(project, inView, {.limit = 1}); !newest.empty())
        view.featured = explainedRuns(project, idsOf(newest)).at(0);
    return view;
}

JobHistory jobHistory(IndexedProject &project, const Scope &scope, const HistoryChoice &choice)
{
    RunSelection runs = runsInView(project, scope).ofWorkflow(choice.workflowId);
    if (!choice.branch.isEmpty())
        runs.label = choice.branch;
    std::vector<RunRow> rows = rowsOf(project, runs, {.limit = choice.mostRuns + 1});
    const bool hasEarlierRuns = rows.size() > choice.mostRuns;
    rows.resize(std::min(rows.size(), choice.mostRuns));
    return {historyGrid(explainedRuns(project, idsOf(rows))), hasEarlierRuns};
}

CommitHistory commitHistory(IndexedProject &project, const Scope &scope, size_t most)
{
    // The runs of neighbouring commits interleave, so those read last may be incomplete.
    constexpr size_t commitsReadBeyond = 3;
    CommitHistory history{scope.filter.branch.isEmpty() ? scope.project().defaultBranch : scope.filter.branch};
    RunSelection runs = runsInView(project, scope);
    runs.label = history.branch;
    std::map<QString, BranchCommit> byId;
    for (const ExplainedRunPtr &run :
         explainedRuns(project, latestRunsOfCommits(project, runs, most + commitsReadBeyond)))
        byId.try_emplace(run->run.commit, BranchCommit{run->run.commit}).first->second.runs.push_back(run);
    for (auto &[id, commit] : byId) {
        nameCommit(project, commit);
        history.commits.push_back(std::move(commit));
    }
    std::ranges::stable_sort(history.commits, std::greater(), &BranchCommit::time);
    history.hasEarlierCommits = history.commits.size() > most;
    history.commits.resize(std::min(history.commits.size(), most));
    history.lastGreen = lastGreenCommit(project, scope, history.branch);
    return history;
}

} // namespace runboard::indexing
