#include "models/analysis/projectstate.h"

#include "models/domain/text.h"

namespace runboard {

bool isWatched(const Run &run, const Project &project)
{
    const bool counts =
        run.trigger == Trigger::Push || run.trigger == Trigger::Schedule || run.trigger == Trigger::Manual;
    return counts && run.fork.isEmpty() && run.branch == project.defaultBranch && project.follows(run.workflowId);
}

QString ProjectState::text() const
{
    if (!failingWorkflows.isEmpty())
        return Tr::tr("failing on %1: %2").arg(project.defaultBranch, listOf(failingWorkflows, 6));
    if (outcome == Outcome::Passed)
        return Tr::tr("passing on %1").arg(project.defaultBranch);
    return project.marks.syncedAt ? Tr::tr("no result on %1").arg(project.defaultBranch) : Tr::tr("not synced yet");
}

} // namespace runboard
