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

ExplainedRunPtr HeatGrid::runWith(const RunId &id) const
{
    const auto found = std::ranges::find(runs, id, [](const ExplainedRunPtr &run) { return run->run.id; });
    return found == runs.end() ? nullptr : *found;
}

void HeatGrid::finish()
{
    std::ranges::stable_sort(cells, {}, [](const Cell &cell) {
        return std::tuple(placeOf(cell), cell.ref.outcome(), !cell.ref.job,
                          !(cell.ref.job && cell.ref.job->passedOnRetry));
    });
    cells.erase(std::ranges::unique(cells, {}, placeOf).begin(), cells.end());

    std::vector<Seconds> durations;
    std::vector<Seconds> waits;
    for (const Cell &cell : cells) {
        if (!cell.ref.job)
            continue;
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

void HeatGrid::keepRows(const QStringList &keys)
{
    std::vector<int> places;
    std::vector<Header> kept;
    for (const Header &row : rows) {
        places.push_back(keys.contains(row.key) ? int(kept.size()) : -1);
        if (places.back() >= 0)
            kept.push_back(row);
    }
    rows = std::move(kept);
    for (Cell &cell : cells)
        cell.row = places[size_t(cell.row)];
    std::erase_if(cells, [](const Cell &cell) { return cell.row < 0; });
}

} // namespace runboard
