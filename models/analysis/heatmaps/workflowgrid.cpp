#include "models/analysis/heatmaps/workflowgrid.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"

namespace runboard {

HeatGrid workflowGrid(std::vector<ExplainedRunPtr> runs)
{
    const auto namesOf = [](const ExplainedRun &run) {
        QStringList names;
        for (const Execution *job : run.latestJobs())
            names.append(job->job.name);
        names.removeDuplicates();
        names.removeIf(isUnexpanded);
        return names;
    };
    QHash<QString, int> users;
    for (const ExplainedRunPtr &run : runs) {
        for (const QString &name : namesOf(*run))
            ++users[name];
    }
    std::erase_if(runs, [&](const ExplainedRunPtr &run) {
        const QStringList names = namesOf(*run);
        const auto shared = std::ranges::count_if(names, [&](const QString &name) { return users.value(name) > 1; });
        return shared < 2 || shared * 2 < names.size();
    });
    if (runs.size() < 3)
        return {};
    std::ranges::sort(runs, naturalLess, [](const ExplainedRunPtr &run) { return run->run.workflow; });

    HeatGrid grid;
    QStringList columns;
    for (const ExplainedRunPtr &run : runs) {
        columns += namesOf(*run);
        grid.rows.push_back({run->run.workflowId, {printable(run->run.workflow)}, {}, run.get()});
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

    for (int row = 0; const ExplainedRunPtr &run : runs) {
        for (const Execution *job : run->latestJobs()) {
            if (const auto column = int(columns.indexOf(job->job.name)); column >= 0)
                grid.cells.push_back({row, column, {run.get(), job}});
        }
        ++row;
    }
    grid.runs = std::move(runs);
    grid.finish();
    return grid;
}

ExplainedRunPtr featuredRun(std::span<const ExplainedRunPtr> latest, const Project &project)
{
    const auto best = std::ranges::max_element(latest, {}, [&](const ExplainedRunPtr &run) {
        const size_t jobs = run->latestJobs().size();
        return std::tuple(jobs > 1, isWatched(run->run, project) && isFailure(run->outcome), jobs, run->run.created);
    });
    return best == latest.end() ? nullptr : *best;
}

} // namespace runboard
