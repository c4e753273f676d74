#include "models/analysis/heatmaps/heatgrid.h"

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

std::pair<int, int> placeOf(const HeatGrid::Cell &cell)
{
    return {cell.row, cell.column};
}

void addRollingFailureRates(HeatGrid &grid)
{
    constexpr int window = 10;
    unsigned failures = 0;
    int decided = 0;
    for (int row = 0; HeatGrid::Cell & cell : grid.cells) {
        if (std::exchange(row, cell.row) != cell.row) {
            failures = 0;
            decided = 0;
        }
        if (!isDecided(cell.ref.job->outcome))
            continue;
        failures = ((failures << 1) | unsigned(isFailure(cell.ref.job->outcome))) & ((1U << window) - 1);
        cell.failureRate = float(std::popcount(failures)) / float(std::min(++decided, window));
    }
}

} // namespace

const HeatGrid::Cell *HeatGrid::at(int row, int column) const
{
    const auto found = std::ranges::lower_bound(cells, std::pair(row, column), {}, placeOf);
    return found != cells.end() && placeOf(*found) == std::pair(row, column) ? &*found : nullptr;
}

void HeatGrid::finish()
{
    std::ranges::stable_sort(cells, {},
                             [](const Cell &cell) { return std::pair(placeOf(cell), cell.ref.job->outcome); });
    cells.erase(std::ranges::unique(cells, {}, placeOf).begin(), cells.end());

    std::vector<Seconds> durations;
    std::vector<Seconds> waits;
    for (const Cell &cell : cells) {
        if (cell.ref.job->runnerTime)
            durations.push_back(*cell.ref.job->runnerTime);
        if (cell.ref.job->queueTime)
            waits.push_back(*cell.ref.job->queueTime);
    }
    const int percent = durations.size() > 100 ? 99 : 100;
    longDuration = percentile(std::move(durations), percent).value_or(0s);
    longQueue = percentile(std::move(waits), percent).value_or(0s);
}

void HeatGrid::setFailureRates(const PassCounts &counts)
{
    for (Cell &cell : cells) {
        const std::optional<double> passRate = counts.value(cell.ref.key()).rate();
        cell.failureRate = passRate ? float(1 - *passRate) : -1;
    }
}

HeatGrid historyGrid(std::vector<ExplainedRunPtr> runs, std::span<const JobStatistics> jobs)
{
    HeatGrid grid{.runs = std::move(runs)};
    QHash<QString, std::vector<HeatGrid::Cell>> byJob;
    for (const ExplainedRunPtr &run : std::views::reverse(grid.runs)) {
        for (const Execution *job : run->latestJobs())
            byJob[job->key()].push_back({0, int(grid.columns.size()), {run.get(), job}});
        grid.columns.push_back(
            {.key = run->run.id.value, .levels = {dayText(toLocal(run->run.created).date())}, .run = run.get()});
    }
    for (const JobStatistics &job : jobs) {
        const auto cells = byJob.constFind(keyInWorkflow(job.latest.name, job.latest.twin));
        if (cells == byJob.cend() || job.latest.run.workflowId != grid.runs.front()->run.workflowId)
            continue;
        for (const HeatGrid::Cell &cell : *cells)
            grid.cells.emplace_back(cell).row = int(grid.rows.size());
        const auto [run, latest] = cells->back().ref;
        grid.rows.push_back(
            {job.latest.key(), {printable(rowLabel(*latest, *run->layout))}, printable(latest->label())});
    }
    grid.finish();
    addRollingFailureRates(grid);
    return grid;
}

} // namespace runboard
