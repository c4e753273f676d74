#include "models/analysis/heatgrid.h"

#include "models/domain/text.h"

#include <bit>
#include <ranges>

namespace runboard {
namespace {

QString rowLabel(const Execution &job, const JobLayout &layout)
{
    const auto position = layout.find(job.job.name);
    if (!position || position->matrix->axes.size() < 2 || job.twin > 0)
        return job.label();
    QStringList parts = position->entry->values;
    if (position->matrix != &layout.matrices().front() && !parts.contains(position->entry->group))
        parts.prepend(position->entry->group);
    return dotted(parts);
}

void addRollingFailureRates(HeatGrid &grid)
{
    constexpr int window = 10;
    for (int row = 0; row < std::ssize(grid.rows); ++row) {
        unsigned failures = 0;
        int decided = 0;
        for (int column = 0; column < std::ssize(grid.columns); ++column) {
            HeatGrid::Cell &cell = grid.at(row, column);
            if (!cell.ref.job || !isDecided(cell.ref.job->outcome))
                continue;
            failures = ((failures << 1) | unsigned(isFailure(cell.ref.job->outcome))) & ((1U << window) - 1);
            cell.failureRate = float(std::popcount(failures)) / float(std::min(++decided, window));
        }
    }
}

} // namespace

void HeatGrid::measureFailureRates(const std::vector<JobStatistics> &statistics)
{
    QHash<QString, float> rates;
    for (const JobStatistics &job : statistics) {
        if (const std::optional<double> passRate = job.results.rate())
            rates.insert(job.key, float(1 - *passRate));
    }
    for (Cell &cell : cells) {
        if (cell.ref.job)
            cell.failureRate = rates.value(jobKey(cell.ref), -1);
    }
}

void HeatGrid::measureScales()
{
    std::vector<Seconds> durations;
    std::vector<Seconds> waits;
    for (const Cell &cell : cells) {
        if (cell.ref.job && cell.ref.job->runnerTime)
            durations.push_back(*cell.ref.job->runnerTime);
        if (cell.ref.job && cell.ref.job->queueTime)
            waits.push_back(*cell.ref.job->queueTime);
    }
    const int percent = durations.size() > 100 ? 99 : 100;
    longDuration = percentile(std::move(durations), percent).value_or(0s);
    longQueue = percentile(std::move(waits), percent).value_or(0s);
}

HeatGrid historyGrid(std::span<const RunPtr> runs, const QString &workflowId, const std::vector<JobStatistics> &jobs)
{
    HeatGrid grid;
    QHash<QString, int> rowOf;
    for (const JobStatistics &job : jobs) {
        if (job.latest.run->run.workflowId != workflowId)
            continue;
        rowOf.insert(job.latest.job->key(), int(grid.rows.size()));
        grid.rows.push_back({job.key,
                             {printable(rowLabel(*job.latest.job, *job.latest.run->layout))},
                             printable(job.latest.job->label())});
    }

    std::vector<const ExplainedRun *> columns;
    for (const RunPtr &run : std::views::reverse(runs)) {
        const Run &head = run->run;
        if (head.workflowId != workflowId)
            continue;
        columns.push_back(run.get());
        grid.columns.push_back({head.id.value,
                                {dayText(toLocal(head.created).date())},
                                printable(u"#%1 %2 · %3 · %4"_s.arg(QString::number(head.number), head.title,
                                                                    head.branchLabel(), dateTimeText(head.created)))});
    }

    grid.cells.resize(grid.rows.size() * columns.size());
    for (int column = 0; const ExplainedRun *run : columns) {
        // Gaps know their run too, so that one whose jobs are still to be fetched can be opened.
        for (int row = 0; row < std::ssize(grid.rows); ++row)
            grid.at(row, column).ref.run = run;
        for (const Execution *job : run->latestJobs()) {
            if (const auto row = rowOf.constFind(job->key()); row != rowOf.cend())
                grid.at(*row, column).ref.job = job;
        }
        ++column;
    }
    addRollingFailureRates(grid);
    grid.measureScales();
    return grid;
}

} // namespace runboard
