#include "models/items/projectlistmodel.h"

#include "models/analysis/findings/projectstate.h"
#include "models/domain/base/text.h"
#include "models/wording/statetext.h"

namespace runboard {

namespace {

Cell projectCell(const ProjectState &state, Time now)
{
    const bool running = !state.running.empty();
    Cell cell{.text = state.project.name, .toolTip = state.project.name + u'\n' + stateText(state, now)};
    const BranchHealth health = healthOf(state, now);
    cell.mark = health == BranchHealth::Broken ? markOf(Outcome::Failed)
        : health == BranchHealth::Unknown      ? Mark{Glyph::Ring, Tone::Quiet}
                                               : markOf(running ? Outcome::Running : Outcome::Passed);
    if (running)
        cell.toolTip += u'\n' + Tr::tr("%n runs under way", nullptr, int(state.running.size()));

    if (state.isBroken())
        cell.note = numberText(state.brokenJobs());
    else if (state.project.archived)
        cell.note = Tr::tr("archived");
    return cell;
}

} // namespace

ProjectListModel::ProjectListModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Project")}}, parent)
{
}

void ProjectListModel::setProjects(const std::vector<ProjectState> &projects, Time now)
{

    std::vector<Row> rows;
    if (projects.size() > 1)
        rows.push_back({{}, Cell{Tr::tr("All projects")}});
    for (const ProjectState &state : projects)
        rows.push_back({QString::number(qint64(state.project.id)), projectCell(state, now)});
    setRows(std::move(rows));
}

std::optional<ProjectId> ProjectListModel::projectAt(const QModelIndex &index) const
{
    const QString key = index.data(KeyRole).toString();
    return key.isEmpty() ? std::nullopt : std::optional(ProjectId(key.toLongLong()));
}

QModelIndex ProjectListModel::indexOf(ProjectId id) const
{
    return indexOfKey(*this, QString::number(qint64(id)));
}

Cell ProjectListModel::cell(const std::any &value, int /*column*/) const
{
    return std::any_cast<Cell>(value);
}

} // namespace runboard
