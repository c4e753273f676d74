#include "models/index/engine/runselection.h"

namespace runboard::indexing {

RunSelection RunSelection::ofWorkflow(const QString &id) const
{
    return {workflowIds.contains(id) ? QStringList{id} : QStringList(), label, created, rows};
}

RunSelection RunSelection::within(TimeRange range) const
{
    return {workflowIds, label, {std::max(created.from, range.from), std::min(created.to, range.to)}, rows};
}

std::string RunSelection::clauses(IndexedProject &project, const char *index) const
{
    if (!index)
        index = workflowIds.size() != 1 ? "runs_by_time" : label ? "runs_by_label" : "runs_by_workflow";
    return (rows ? "FROM runs NOT INDEXED WHERE id IN (" + sqlList(*rows) + ") AND "
                 : "FROM runs INDEXED BY " + std::string(index) + " WHERE ")
        + conditions(project);
}

std::string RunSelection::conditions(IndexedProject &project) const
{
    std::vector<qint64> workflows;
    for (const QString &id : workflowIds)
        workflows.push_back(project.find(id));
    // SQLite refuses INDEXED BY on a partial index when an empty list makes the condition constant.
    if (workflows.empty())
        workflows.push_back(-1);
    const std::string text = "project = " + std::to_string(qint64(project.id())) + " AND workflow IN ("
        + sqlList(workflows) + ") AND created >= " + std::to_string(epochSeconds(created.from)) + " AND created < "
        + std::to_string(epochSeconds(created.to));
    return label ? text + " AND label = " + std::to_string(project.find(*label)) : text;
}

RunSelection followedRuns(IndexedProject &project)
{
    RunSelection selection;
    for (const Workflow &workflow : project.workflows()) {
        if (project.project().follows(workflow.id))
            selection.workflowIds.append(workflow.id);
    }
    return selection;
}

RunSelection selectionOf(IndexedProject &project, const std::vector<RunId> &ids)
{
    RunSelection selection{.rows = std::vector<qint64>()};
    Query row(project.sql(), "SELECT id, workflow FROM runs WHERE project = ? AND remote_id = ?");
    for (const RunId &id : ids) {
        if (row.with(project.id(), id.value).nextRow()) {
            selection.rows->push_back(row.integer());
            selection.workflowIds.append(project.textOf(row.integer()));
        }
    }
    selection.workflowIds.removeDuplicates();
    return selection;
}

std::vector<RunRow> rowsOf(IndexedProject &project, const RunSelection &selection, const RowQuery &query)
{
    std::vector<RunRow> found;
    if (selection.workflowIds.isEmpty())
        return found;
    Query rows(project.sql(),
               "SELECT id, remote_id, created " + selection.clauses(project, query.index) + " AND " + query.condition
                   + " ORDER BY " + query.order + " LIMIT ?");
    for (rows.with(query.limit); rows.nextRow();)
        found.push_back({rows.integer(), {rows.text()}, rows.time()});
    return found;
}

std::vector<RunId> idsOf(std::span<const RunRow> rows)
{
    std::vector<RunId> ids;
    std::ranges::transform(rows, std::back_inserter(ids), &RunRow::run);
    return ids;
}

std::vector<RunId> idsOf(std::span<const Run> runs)
{
    std::vector<RunId> ids;
    std::ranges::transform(runs, std::back_inserter(ids), &Run::id);
    return ids;
}

std::string sqlText(const QString &text)
{
    return "CAST(x'" + text.toUtf8().toHex().toStdString() + "' AS TEXT)";
}

std::string sqlOutcomes(const std::string &column, bool (*matches)(Outcome))
{
    std::vector<size_t> numbers;
    for (size_t number = 0; number < outcomeCount; ++number) {
        if (matches(Outcome(number)))
            numbers.push_back(number);
    }
    return column + " IN (" + sqlList(numbers) + ')';
}

} // namespace runboard::indexing
