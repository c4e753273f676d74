#include "models/analysis/heatmaps/commitgrid.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"
#include <ranges>
#include <utility>

namespace runboard {

namespace {

/// A job fails lately if it does in one of so many of its latest runs.
constexpr int runsThatAreRecent = 2;
/// Among more than these, those that do not fail share one column.
constexpr size_t mostColumnsOfAGroup = 4;

/// A job, or a group or workflow with all the cells of its members.
struct ColumnNode
{
    QString key;
    QString label;
    std::vector<HeatGrid::Cell> cells;
    std::vector<ColumnNode> members;

    bool failsLately = false;

    void add(ColumnNode member)
    {
        cells.insert(cells.end(), member.cells.begin(), member.cells.end());
        failsLately |= member.failsLately;
        members.push_back(std::move(member));
    }
};

/// What its name begins with: the configuration of "linux / test (1)", and the job of "test (linux)".
QString columnGroupOf(JobRef ref)
{
    const JobName parts = splitJobName(ref.job->shortLabel());
    const auto position = ref.run->layout->find(ref.job->job.name);
    const bool isDelimited =
        parts.bases.size() == 1 && parts.values.isEmpty() && position && position->matrix->entries.size() > 1;
    return isDelimited ? position->matrix->title : parts.bases.value(0);
}

/// By workflow and then by job. A run gets a cell of its own where it is worse than all its jobs, or has none.
QHash<QString, QHash<QString, std::vector<HeatGrid::Cell>>> cellsByJob(std::span<const BranchCommit> commits)
{
    QHash<QString, QHash<QString, std::vector<HeatGrid::Cell>>> cells;
    for (int row = 0; row < std::ssize(commits); ++row) {
        for (const ExplainedRunPtr &run : commits[size_t(row)].runs) {
            auto &ofWorkflow = cells[run->run.workflowId];
            std::optional<Outcome> worst;
            for (const Execution *job : run->results()) {
                if (isUnexpanded(job->job.name))
                    continue;
                ofWorkflow[job->key()].push_back({row, 0, {run.get(), job}});
                worst = std::min(worst.value_or(job->outcome), job->outcome);
            }
            if (!worst || (run->outcome < *worst && run->outcome != Outcome::Passed && !isFailure(*worst)))
                ofWorkflow[QString()].push_back({row, 0, {run.get()}});
        }
    }
    return cells;
}

void sortFailingFirst(std::vector<ColumnNode> &nodes)
{
    std::ranges::sort(nodes, naturalLess, [](const ColumnNode &node) { return node.label + node.key; });
    std::ranges::stable_partition(nodes, &ColumnNode::failsLately);
}

/// A heading over one member would only take room, and one over many keeps those that do not fail in a fold.
ColumnNode tidied(ColumnNode node)
{
    if (node.members.size() == 1) {
        node.members = std::vector(std::move(node.members.front().members));
        return node;
    }
    sortFailingFirst(node.members);
    const auto failing = size_t(std::ranges::count_if(node.members, &ColumnNode::failsLately));
    if (failing == 0 || node.members.size() <= mostColumnsOfAGroup || node.members.size() < failing + 2)
        return node;
    ColumnNode others{node.key + u"\n\nothers"_s, Tr::tr("%n others", nullptr, int(node.members.size() - failing))};
    for (ColumnNode &member : std::span(node.members).subspan(failing))
        others.add(std::move(member));
    node.members.resize(failing);
    node.members.push_back(std::move(others));
    return node;
}

ColumnNode workflowNode(const QString &id, const QHash<QString, std::vector<HeatGrid::Cell>> &jobs, bool onlyFailing)
{
    std::map<QString, ColumnNode> groups;
    for (const auto [key, cells] : jobs.asKeyValueRange()) {
        const JobRef latest = cells.front().ref;
        ColumnNode job{id + u"\n\n"_s + key, latest.job ? latest.job->shortLabel() : Tr::tr("the run itself"), cells};
        const auto fails = [](const HeatGrid::Cell &cell) { return isFailure(cell.ref.outcome()); };
        job.failsLately =
            std::ranges::any_of(cells | std::views::take(onlyFailing ? INT_MAX : runsThatAreRecent), fails);
        if (onlyFailing && !job.failsLately)
            continue;
        const QString name = latest.job ? columnGroupOf(latest) : job.label;
        groups.try_emplace(name, ColumnNode{id + u'\n' + name, name}).first->second.add(std::move(job));
    }

    ColumnNode workflow{id, jobs.begin()->front().ref.run->run.workflow};
    for (auto &[name, group] : groups) {
        QStringList labels;
        std::ranges::transform(group.members, std::back_inserter(labels), &ColumnNode::label);
        if (labels.size() == 1)
            group.label = labels.first();
        labels = distinguishingNames(labels);
        for (ColumnNode &member : group.members)
            member.label = labels.takeFirst();
        workflow.add(tidied(std::move(group)));
    }
    return tidied(std::move(workflow));
}

void addColumns(HeatGrid &grid, const ColumnNode &node, const ColumnFolds &folds, const QStringList &path)
{
    const bool startsOpen = node.failsLately;
    const bool isOpen = !node.members.empty() && startsOpen != folds.toggled.contains(node.key);
    const QStringList own = path + QStringList{printable(node.label)};
    HeatGrid::Header header{
        .key = node.key, .levels = {own.last()}, .description = dotted(own), .depth = int(path.size())};
    if (!node.members.empty())
        header.fold = isOpen ? HeatGrid::Fold::Open : HeatGrid::Fold::Closed;
    grid.columns.push_back(header);
    if (isOpen) {
        for (const ColumnNode &member : node.members)
            addColumns(grid, member, folds, own);
        return;
    }
    for (const HeatGrid::Cell &cell : node.cells)
        grid.cells.emplace_back(cell).column = int(grid.columns.size()) - 1;
}

} // namespace

HeatGrid commitGrid(std::span<const BranchCommit> newestFirst, const ColumnFolds &folds)
{
    HeatGrid grid;
    QString lastDay;
    for (const BranchCommit &commit : newestFirst) {
        const QString day = dayText(toLocal(commit.time).date());
        grid.rows.push_back({.key = commit.id,
                             .levels = {std::exchange(lastDay, day) == day ? QString() : day, printable(commit.title),
                                        printable(shortened(commit.author, 16))},
                             .description = commit.title + u'\n'
                                 + dotted({shortHash(commit.id), commit.author, dateTimeText(commit.time)})});
        grid.runs.insert(grid.runs.end(), commit.runs.begin(), commit.runs.end());
    }

    std::vector<ColumnNode> workflows;
    for (const auto cells = cellsByJob(newestFirst); const auto [id, jobs] : cells.asKeyValueRange())
        workflows.push_back(workflowNode(id, jobs, folds.onlyFailing));
    std::erase_if(workflows, [](const ColumnNode &workflow) { return workflow.cells.empty(); });
    sortFailingFirst(workflows);
    for (const ColumnNode &workflow : workflows)
        addColumns(grid, workflow, folds, {});
    grid.finish();
    return grid;
}

} // namespace runboard
