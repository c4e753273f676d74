#include "models/analysis/cost/cellcover.h"

#include <QHash>
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace runboard {

namespace {

/// The cells of which one must stay.
using Demand = std::set<size_t>;

std::vector<Demand> demandsOf(const std::vector<CaughtFailure> &failures, const QHash<QString, size_t> &cellOfJob)
{
    std::vector<Demand> demands;
    for (const CaughtFailure &failure : failures) {
        Demand demand;
        for (const QString &job : failure) {
            if (cellOfJob.contains(job))
                demand.insert(cellOfJob.value(job));
        }
        if (!demand.empty())
            demands.push_back(std::move(demand));
    }
    return demands;
}

std::vector<bool> cheapCover(const std::vector<MatrixCell> &cells, const std::set<Demand> &demands,
                             const std::vector<bool> &fixed)
{
    std::vector<bool> kept = fixed;
    const auto isMet = [&](const Demand &demand) {
        return std::ranges::any_of(demand, [&](size_t cell) { return kept[cell]; });
    };
    std::vector<size_t> chosen;
    for (std::vector<Demand> open(demands.begin(), demands.end());;) {
        std::erase_if(open, isMet);
        if (open.empty())
            break;
        std::vector<double> gains(cells.size());
        for (const Demand &demand : open) {
            for (const size_t cell : demand)
                gains[cell] += demand.size() == 1 ? 1e9 : 1 / std::max(1.0, cells[cell].cost);
        }
        chosen.push_back(size_t(std::ranges::max_element(gains) - gains.begin()));
        kept[chosen.back()] = true;
    }
    // A later choice may have made an earlier one needless.
    std::ranges::stable_sort(chosen, std::greater(), [&](size_t cell) { return cells[cell].cost; });
    for (const size_t cell : chosen) {
        kept[cell] = false;
        kept[cell] = !std::ranges::all_of(demands, isMet);
    }
    return kept;
}

} // namespace

CellCover coverWithCells(const std::vector<MatrixCell> &cells, const std::vector<CaughtFailure> &older,
                         const std::vector<CaughtFailure> &newer)
{
    QHash<QString, size_t> cellOfJob;
    std::map<QString, Demand> byValue;
    for (size_t cell = 0; cell < cells.size(); ++cell) {
        for (const QString &job : cells[cell].jobs)
            cellOfJob.insert(job, cell);
        for (const QString &value : cells[cell].axisValues)
            byValue[value].insert(cell);
    }
    const std::vector<Demand> caught = demandsOf(older, cellOfJob);
    const std::vector<Demand> replayed = demandsOf(newer, cellOfJob);
    CellCover cover{.olderFailures = int(caught.size()), .newerFailures = int(replayed.size())};
    if (!cover.hasEnoughFailures())
        return cover;

    std::vector<bool> fixed(cells.size());
    for (size_t cell = 0; cell < cells.size(); ++cell) {
        const auto isShared = [cell](const Demand &demand) { return demand.size() > 1 && demand.contains(cell); };
        fixed[cell] = cells[cell].mustStay || (cells[cell].standsAlone && std::ranges::count_if(caught, isShared) < 2);
    }
    std::set<Demand> demands(caught.begin(), caught.end());
    for (const auto &[value, demand] : byValue)
        demands.insert(demand);
    const std::vector<bool> kept = cheapCover(cells, demands, fixed);
    for (size_t cell = 0; cell < cells.size(); ++cell) {
        if (!kept[cell])
            cover.dropped.push_back(cell);
    }
    cover.missed = int(std::ranges::count_if(replayed, [&](const Demand &demand) {
        return std::ranges::none_of(demand, [&](size_t cell) { return kept[cell]; });
    }));
    return cover;
}

} // namespace runboard
