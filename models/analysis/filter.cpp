#include "models/analysis/filter.h"

#include "models/domain/text.h"

namespace runboard {

std::vector<Run> filtered(std::vector<Run> runs, const Project &project, const Filter &filter)
{
    const auto hasLabel = [&](const Run &run) { return run.branchLabel() == filter.branch; };
    const bool byLabel = filter.branch == project.defaultBranch || std::ranges::any_of(runs, hasLabel);
    std::erase_if(runs, [&](const Run &run) {
        const bool onBranch = filter.branch.isEmpty() || (byLabel ? hasLabel(run) : run.branch == filter.branch);
        const bool inWorkflow = filter.workflowIds.isEmpty() || filter.workflowIds.contains(run.workflowId);
        return (filter.pullRequest && run.pullRequest != filter.pullRequest) || !onBranch || !inWorkflow
            || !project.follows(run.workflowId);
    });
    return runs;
}

Result<QStringList> workflowIds(const std::vector<Workflow> &known, const QStringList &names)
{
    QStringList ids;
    for (const QString &name : names) {
        const qsizetype before = ids.size();
        QStringList offered;
        for (const Workflow &workflow : known) {
            offered.append(workflow.name);
            if (QStringList{workflow.name, workflow.path, workflow.path.section(u'/', -1), workflow.id}.contains(
                    name.trimmed(), Qt::CaseInsensitive))
                ids.append(workflow.id);
        }
        if (ids.size() == before) {
            const QString hint = offered.isEmpty() ? Tr::tr("The project has none.")
                                                   : Tr::tr("The project has %1.").arg(listOf(offered, 30));
            return failure(Error::Kind::BadInput, Tr::tr("There is no workflow “%1”. %2").arg(name, hint));
        }
    }
    ids.removeDuplicates();
    return ids;
}

} // namespace runboard
