#include "models/items/projectlistmodel.h"

#include "models/analysis/standing.h"
#include "models/domain/text.h"

namespace runboard {

ProjectListModel::ProjectListModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Project")}}, parent)
{
}

void ProjectListModel::setProjects(const std::vector<ProjectState> &projects, Time now)
{
    m_now = now;
    std::vector<Row> rows;
    if (projects.size() > 1)
        rows.push_back({});
    for (const ProjectState &state : projects)
        rows.push_back({QString::number(qint64(state.project.id)), state});
    setRows(std::move(rows));
}

std::optional<ProjectId> ProjectListModel::projectAt(const QModelIndex &index) const
{
    const auto *state = std::any_cast<ProjectState>(&valueAt(index));
    return state ? std::optional(state->project.id) : std::nullopt;
}

QModelIndex ProjectListModel::indexOf(ProjectId id) const
{
    return indexOfKey(*this, QString::number(qint64(id)));
}

Cell ProjectListModel::cell(const std::any &value, int /*column*/) const
{
    if (!value.has_value())
        return {Tr::tr("All projects")};
    const auto &state = std::any_cast<const ProjectState &>(value);
    const bool running = state.runsUnderway > 0;
    Cell cell{.text = state.project.name, .toolTip = state.project.name + u'\n' + state.text(m_now)};
    const Standing standing = standingOf(state, m_now);
    cell.mark = standing == Standing::Broken ? markOf(Outcome::Failed)
        : standing == Standing::Unknown      ? Mark{Glyph::Ring, Tone::Quiet}
                                             : markOf(running ? Outcome::Running : Outcome::Passed);
    if (running)
        cell.toolTip += u'\n' + Tr::tr("%n run(s) under way", nullptr, state.runsUnderway);

    if (!state.failingWorkflows.isEmpty())
        cell.note = numberText(state.brokenJobs);
    else if (state.project.archived)
        cell.note = Tr::tr("archived");
    return cell;
}

} // namespace runboard
