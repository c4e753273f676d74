#include "models/index/engine/runs.h"

#include "models/domain/projects/watched.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/failures.h"
#include "models/index/engine/follower.h"
#include "models/index/engine/pulltable.h"

namespace runboard::indexing {

namespace {

/// The condition that a run is of the pull request that a word such as "#12" names.
std::string isOfPullNamed(IndexedProject &project, const QString &word)
{
    const std::optional<PullRequest> pull =
        word.startsWith(u'#') ? listedPull(project, word.sliced(1).toLongLong()) : std::nullopt;
    return pull ? "id IN (" + sqlList(*selectionOf(project, idsOf(runsOfPull(project, *pull))).rows) + ')' : "false";
}

std::string orderOf(IndexedProject &project, const RunCriteria &criteria)
{
    const std::string direction = criteria.isDescending ? " DESC" : "";
    std::string first;
    switch (criteria.order) {
    case RunCriteria::Order::Created:
        return "created" + direction + ", number" + direction + ", remote_id";
    case RunCriteria::Order::Outcome:
        first = "outcome";
        break;
    case RunCriteria::Order::Run:
        // Workflows are in the order of their names.
        first = "CASE workflow";
        for (int place = 0; const Workflow &workflow : project.workflows())
            first.append(" WHEN ")
                .append(std::to_string(project.find(workflow.id)))
                .append(" THEN ")
                .append(std::to_string(place++));
        first += " END" + direction + ", number";
        break;
    case RunCriteria::Order::Title:
        first = "heading";
        break;
    case RunCriteria::Order::Branch:
        first = "(SELECT text FROM texts WHERE id = label) COLLATE NOCASE";
        break;
    case RunCriteria::Order::Duration:
        first = "duration";
        break;
    }
    return first + direction + ", created DESC, number DESC";
}

} // namespace

void giveBranches(IndexedProject &project, std::span<Run> runs)
{
    Query tested(project.sql(), "SELECT tested FROM runs WHERE project = ? AND remote_id = ?");
    for (Run &run : runs) {
        project.giveWorkflowName(run);
        if (run.trigger > Trigger::Manual && run.trigger != Trigger::PullRequest
            && tested.with(project.id(), run.id.value).nextRow())
            run.inheritedBranch = project.textOf(tested.integer());
    }
}

std::vector<Run> completed(IndexedProject &project, std::vector<Run> runs)
{
    giveBranches(project, runs);
    PullFinder pulls(project);
    for (Run &run : runs)
        run.pullRequest = pulls.pullOf(run);
    return runs;
}

std::vector<ExplainedRunPtr> explainedRuns(IndexedProject &project, const std::vector<RunId> &ids,
                                           RunReader::Depth depth)
{
    project.stopIfCancelled();
    return ids.empty() ? std::vector<ExplainedRunPtr>()
                       : project.explainer().explained(completed(project, must(project.storedRuns().runsWith(ids))),
                                                       depth, excerptsOf(project));
}

std::vector<RunListItem> listItemsOf(IndexedProject &project, const RunSelection &selection, const RowQuery &query)
{
    std::vector<RunListItem> listItems;
    readDigested(project, selection, [&] {
        PullFinder pulls(project);
        for (const RunRow &row : rowsOf(project, selection, query)) {
            Run &run = listItems.emplace_back(project.digest<RunListItem>(Owner::Run, row.id)).run;
            project.giveWorkflowName(run);
            run.pullRequest = pulls.pullOf(run);
        }
    });
    return listItems;
}

std::string matchesWords(IndexedProject &project, const QStringList &words)
{
    constexpr qsizetype shortestCommit = 4;
    std::string all = "true";
    for (const QString &typed : words) {
        const QString word = typed.toCaseFolded();
        const std::string text = sqlText(word);
        std::vector<qint64> workflows;
        for (const Workflow &workflow : project.workflows()) {
            if (workflow.name.contains(typed, Qt::CaseInsensitive))
                workflows.push_back(project.find(workflow.id));
        }
        std::string any = "workflow IN (" + sqlList(workflows) + ") OR " + isOfPullNamed(project, word);
        for (const char *column : {"heading", "failures", "'#' || number", "'#' || pull"})
            any.append(" OR instr(").append(column).append(", ").append(text).append(")");
        if (word.size() >= shortestCommit)
            any.append(" OR instr(commit_start, ").append(sqlText(word.left(commitStartLength))).append(") = 1");
        all.append(" AND (").append(any).append(")");
    }
    return all;
}

RunList runList(IndexedProject &project, const RunSelection &inView, const RunCriteria &criteria, size_t most)
{
    const RunSelection selection = inView.within(criteria.created.value_or(inView.created));
    RunList list{.outcomes = tallyOf<RunTally>(project, selection).figures.outcomes};
    std::string condition = matchesWords(project, criteria.words);
    if (!criteria.outcomes.empty())
        condition += " AND outcome IN (" + sqlList(criteria.outcomes) + ')';
    list.runs = listItemsOf(project, selection, {condition, most, orderOf(project, criteria)});

    if (list.runs.size() < most) {
        list.matching = int(list.runs.size());
    } else if (criteria.words.isEmpty()) {
        for (const auto &[outcome, count] : list.outcomes)
            list.matching += criteria.outcomes.empty() || criteria.outcomes.contains(outcome) ? count : 0;
    } else {
        Query count(project.sql(), "SELECT count(*) " + selection.clauses(project) + " AND " + condition);
        count.nextRow();
        list.matching = int(count.integer());
    }
    return list;
}

std::optional<Link> lastPassOf(IndexedProject &project, const Run &run, const QString &jobKey, size_t mostRuns)
{
    constexpr size_t runsAtATime = 8;
    std::vector<qint64> watched;
    for (const QString &branch : watchedBranches(project.project(), run.workflowId))
        watched.push_back(project.find(branch));
    const RunSelection earlier{.workflowIds = {run.workflowId}, .created = {Time::min(), run.created}};

    for (const std::string &condition :
         {"label = " + std::to_string(project.find(run.branchLabel())), "tested IN (" + sqlList(watched) + ')'}) {
        const std::vector<RunRow> rows = rowsOf(project, earlier, {condition, mostRuns});
        for (size_t first = 0; first < rows.size(); first += runsAtATime) {
            for (const ExplainedRunPtr &other : explainedRuns(
                     project, idsOf(std::span(rows).subspan(first, std::min(runsAtATime, rows.size() - first))))) {
                for (const Execution *job : other->latestJobs()) {
                    if (job->outcome == Outcome::Passed && job->key() == jobKey)
                        return JobRef{other.get(), job}.link();
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace runboard::indexing
