#include "models/topics/projects/projecttable.h"

#include "models/topics/projects/statetext.h"

namespace runboard {

namespace {

Mark projectMark(const ProjectState &state, Time now)
{
    const BranchHealth health = healthOf(state, now);
    if (health == BranchHealth::Broken)
        return markOf(Outcome::Failed);
    if (health == BranchHealth::Unknown)
        return {Glyph::Ring, Tone::Quiet};
    return markOf(state.running.empty() ? Outcome::Passed : Outcome::Running);
}

} // namespace

Table projectTable(std::span<const ProjectState> projects, Time now, const std::map<ProjectId, int> &counts)
{
    Table table{{{Tr::tr("Project"), Fit::Wide}}};
    for (const ProjectState &state : projects) {
        const Project &project = state.project;
        Cell cell{.text = project.name,
                  .mark = projectMark(state, now),
                  .toolTip = project.name + u'\n' + stateText(state, now)};
        if (!state.running.empty())
            cell.toolTip += u'\n' + Tr::tr("%n runs under way", nullptr, int(state.running.size()));
        if (const int count = counts.contains(project.id) ? counts.at(project.id) : 0; count > 0) {
            cell.note = numberText(count);
            cell.toolTip += u'\n' + Tr::tr("%Ln problems need attention", nullptr, count);
        } else if (project.archived) {
            cell.note = Tr::tr("archived");
        }
        table.add(QString::number(qint64(project.id)), {cell}, {.project = project.id});
    }
    return table;
}

} // namespace runboard
