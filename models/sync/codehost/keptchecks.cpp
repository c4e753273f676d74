#include "models/sync/codehost/keptchecks.h"

#include <set>

namespace runboard {

std::vector<Check> withExpiredChecks(std::vector<Check> listed, const std::vector<Check> &stored)
{
    // Not by its maker, which REST and GraphQL name differently.
    std::set<std::pair<Check::Kind, QString>> present;
    for (const Check &check : listed)
        present.emplace(check.kind, check.name);
    std::ranges::copy_if(stored, std::back_inserter(listed), [&](const Check &check) {
        return !isUnderway(check.status.outcome) && !present.contains({check.kind, check.name});
    });
    return listed;
}

} // namespace runboard
