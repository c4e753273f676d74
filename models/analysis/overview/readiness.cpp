#include "models/analysis/overview/readiness.h"

namespace runboard {

QStringList Readiness::namesOf(bool (*matches)(Outcome)) const
{
    QStringList names;
    for (const WorkflowResult &result : results) {
        if (matches(result.outcome) && (!result.isOfEarlierCommit || isFailure(result.outcome)))
            names.append(result.name);
    }
    return names;
}

std::vector<Finding> Readiness::withOthers(const std::vector<Finding> &ofBranch) const
{
    std::vector<Finding> all;
    std::ranges::copy_if(breakages, std::back_inserter(all), [&](const Finding &breakage) {
        return std::ranges::count(ofBranch, breakage.key, &Finding::key) == 0;
    });
    all.insert(all.end(), ofBranch.begin(), ofBranch.end());
    return all;
}

std::vector<WorkflowResult> workflowResults(std::span<const PullCheck> checks, std::span<const RunListItem> runs)
{
    std::map<QString, WorkflowResult> byName;
    for (const PullCheck &each : checks) {
        const auto run = std::ranges::find(runs, each.check.run, [](const RunListItem &brief) { return brief.run.id; });
        const QString name = each.check.isOutside() ? each.check.name : each.check.maker;
        // A gate says nothing of its own, and a run under way has no result yet, whatever its jobs so far.
        Outcome outcome = each.outcome() == Outcome::Allowed ? Outcome::Passed
            : each.outcome() == Outcome::Gated               ? Outcome::Cancelled
                                                             : each.outcome();
        if (run != runs.end() && run->run.live && !isFailure(outcome))
            outcome = run->outcome;
        const auto calm = [](Outcome of) { return std::pair(!isFailure(of), of); };
        if (const auto known = byName.find(name); known == byName.end() || calm(outcome) < calm(known->second.outcome))
            byName.insert_or_assign(
                name, WorkflowResult{name, outcome, run == runs.end() ? std::nullopt : std::optional(*run)});
    }
    std::vector<WorkflowResult> results;
    results.reserve(byName.size());
    for (auto &[name, result] : byName)
        results.push_back(std::move(result));
    return results;
}

} // namespace runboard
