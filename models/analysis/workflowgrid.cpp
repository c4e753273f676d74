#include "models/analysis/workflowgrid.h"

#include "models/analysis/featuredrun.h"
#include "models/analysis/jobname.h"
#include "models/domain/text.h"

namespace runboard {

HeatGrid workflowGrid(const Board &board)
{
    std::vector<RunPtr> runs = latestResults(board);
    const auto namesOf = [](const ExplainedRun &run) {
        QStringList names;
        for (const Execution *job : run.latestJobs())
            names.append(job->job.name);
        names.removeDuplicates();
        names.removeIf(isUnexpanded);
        return names;
    };
    QHash<QString, int> users;
    for (const RunPtr &run : runs) {
        for (const QString &name : namesOf(*run))
            ++users[name];
    }
    std::erase_if(runs, [&](const RunPtr &run) {
        const QStringList names = namesOf(*run);
        const auto shared = std::ranges::count_if(names, [&](const QString &name) { return users.value(name) > 1; });
        return shared < 2 || shared * 2 < names.size();
    });
    if (runs.size() < 3)
        return {};
    std::ranges::sort(runs, naturalLess, [](const RunPtr &run) { return run->run.workflow; });

    HeatGrid grid;
    QStringList columns;
    for (const RunPtr &run : runs) {
        columns += namesOf(*run);
        grid.rows.push_back({run->run.workflowId,
                             {printable(run->run.workflow)},
                             printable(dotted({run->label(), dateTimeText(run->run.created)}))});
    }
    columns.removeDuplicates();
    std::ranges::sort(columns, naturalLess);
    const bool hasLegs =
        std::ranges::any_of(columns, [](const QString &name) { return !splitJobName(name).values.isEmpty(); });
    for (const QString &name : std::as_const(columns)) {
        const JobName parts = splitJobName(printable(name));
        grid.columns.push_back(
            {name, hasLegs ? QStringList{parts.base(), parts.values.join(u' ')} : QStringList{parts.base()},
             printable(name)});
    }
    grid.cells.resize(grid.rows.size() * grid.columns.size());
    for (int row = 0; const RunPtr &run : runs) {
        for (const Execution *job : run->latestJobs()) {
            const auto column = int(columns.indexOf(job->job.name));
            if (column >= 0 && (!grid.at(row, column).ref.job || job->outcome < grid.at(row, column).ref.job->outcome))
                grid.at(row, column).ref = {run.get(), job};
        }
        ++row;
    }
    grid.measureFailureRates(board.jobs);
    grid.measureScales();
    return grid;
}

} // namespace runboard
