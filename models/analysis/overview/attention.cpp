#include "models/analysis/overview/attention.h"

#include <set>

namespace runboard {

namespace {

constexpr size_t mostUnfolded = 8;
/// The folds take the room of a row.
constexpr size_t rowsBesideFolds = 7;
constexpr size_t rowsKeptForBreakages = 4;

bool isMinor(const Finding &finding)
{
    const auto *breakage = std::get_if<Breakage>(&finding.facts);
    if (finding.isOver() || finding.confirmed || finding.kind() == Finding::Kind::Outage)
        return finding.isOver();
    return !breakage || breakage->isExcused();
}

} // namespace

std::vector<bool> onFirstScreen(std::span<const Finding *const> ranked)
{
    const auto isOpen = [](const Finding *finding) { return !holds(finding->known); };
    const bool allFit = size_t(std::ranges::count_if(ranked, isOpen)) <= mostUnfolded;
    std::vector<bool> shown;
    std::ranges::transform(ranked, std::back_inserter(shown),
                           [&](const Finding *finding) { return allFit && isOpen(finding); });
    std::set<FindingFold> represented;
    size_t rows = 0;
    const auto take = [&](size_t most, const auto &wants) {
        for (size_t index = 0; index < ranked.size() && rows < most; ++index) {
            if (!shown[index] && isOpen(ranked[index]) && wants(*ranked[index])) {
                shown[index] = true;
                represented.insert(FindingFold::of(*ranked[index]));
                ++rows;
            }
        }
    };
    take(rowsKeptForBreakages, [](const Finding &finding) { return FindingFold::of(finding) == FindingFold(); });
    take(rowsBesideFolds, [&](const Finding &finding) {
        return finding.confirmed && !isMinor(finding) && !represented.contains(FindingFold::of(finding));
    });
    take(rowsBesideFolds, std::not_fn(isMinor));
    take(rowsBesideFolds, [](const Finding &) { return true; });
    return shown;
}

} // namespace runboard
