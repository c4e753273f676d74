#include "views/reports/reportheading.h"

#include "models/domain/text.h"
#include "models/providers/service.h"

namespace runboard {

QString projectHeadline(const Board &board)
{
    const Project &project = board.project();
    QStringList facts;
    if (const Service *service = findService(project.provider))
        facts.append(service->isSample() ? Tr::tr("a sample: the data is made up") : service->displayName());
    if (project.archived)
        facts.append(Tr::tr("archived"));
    return printable(Tr::tr("%1 (%2), %3").arg(project.name, facts.join(u", "), board.state.text(board.now)));
}

QString scopeText(const Board &board)
{
    QString runs = Tr::tr("%Ln run(s)", nullptr, int(board.runs.size()));
    QStringList workflows;
    for (const Workflow &workflow : board.workflows) {
        if (board.filter.workflowIds.contains(workflow.id))
            workflows.append(workflow.name);
    }
    if (!workflows.isEmpty())
        runs = Tr::tr("%1 of %2").arg(runs, listOf(workflows));
    if (!board.filter.branch.isEmpty())
        runs = Tr::tr("%1 on %2").arg(runs, board.filter.branch);
    if (const std::optional<TimeRange> period = board.period())
        runs = Tr::tr("%1 since %2").arg(runs, dateText(toLocal(period->from).date()));
    if (const std::optional<double> rate = board.results.rate())
        runs = Tr::tr("%1; pass rate %2 (%3 of %4 decided)")
                   .arg(runs, percentText(*rate), numberText(board.results.passed), numberText(board.results.decided));
    if (const std::optional<Time> &synced = board.project().marks.syncedAt)
        runs = Tr::tr("%1; synced %2").arg(runs, ageText(*synced, board.now));
    return printable(runs);
}

QString findingsCaveat(const Board &board)
{
    if (const QString doubt = board.state.doubtText(board.now); !doubt.isEmpty())
        return (board.state.isBroken() ? Tr::tr("More may have changed. %1")
                                       : Tr::tr("The present state is not known. %1"))
            .arg(doubt);
    if (!board.findings.empty())
        return {};
    return board.gaps.isEmpty() ? Tr::tr("Nothing needs attention.") : Tr::tr("Nothing found in what is stored.");
}

} // namespace runboard
