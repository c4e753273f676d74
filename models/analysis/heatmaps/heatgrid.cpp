#include "models/analysis/heatmaps/heatgrid.h"

namespace runboard {

namespace {

std::pair<int, int> placeOf(const HeatGrid::Cell &cell)
{
    return {cell.row, cell.column};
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

} // namespace runboard
