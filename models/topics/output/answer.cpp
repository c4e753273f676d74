#include "models/topics/output/answer.h"

namespace runboard {

const ScopePtr &scopeOf(const std::vector<ScopePtr> &scopes, ProjectId id)
{
    return *std::ranges::find(scopes, id, [](const ScopePtr &each) { return each->project().id; });
}

std::vector<Project> Question::projects() const
{
    std::vector<Project> all;
    std::ranges::transform(scopes, std::back_inserter(all), &Scope::project);
    return all;
}

} // namespace runboard
