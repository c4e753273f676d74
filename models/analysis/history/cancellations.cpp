#include "models/analysis/history/cancellations.h"

#include <ranges>

namespace runboard {

QStringList CancellationGroup::rankedCulprits() const
{
    QStringList names = culprits.keys();
    std::ranges::sort(names, std::greater(), [this](const QString &name) {
        const Culprit &culprit = *culprits.find(name);
        return std::tuple(culprit.runs, culprit.latest.created, culprit.latest.number, -culprit.place);
    });
    return names;
}

CancellationTally CancellationTally::of(const ExplainedRun &run)
{
    std::vector<const Execution *> jobs;
    jobs.reserve(run.executions.size());
    for (const Execution &job : run.executions)
        jobs.push_back(&job);
    std::vector<Stoppage> stoppages = stoppagesIn(run, jobs);
    if (run.outcome == Outcome::Cancelled && jobs.empty() && run.hasAllJobs())
        stoppages.emplace_back();

    CancellationTally tally;
    for (const Stoppage &stoppage : stoppages) {
        CancellationGroup &group = tally.groups[stoppage.cause];
        group = {{stoppage.cause}, 1, {}, {{run.mention(), run.run.title, run.outcome, stoppage}}};
        group.total.addCounts(stoppage);
        for (int place = 0; const QString &name : stoppage.by)
            group.culprits.insert(name, {1, run.mention(), place++});
    }
    return tally;
}

void CancellationTally::addOlder(const CancellationTally &older)
{
    for (const auto &[cause, before] : older.groups) {
        CancellationGroup &group = groups[cause];
        group.total.cause = cause;
        group.total.addCounts(before.total);
        group.runCount += before.runCount;
        for (const auto [name, earlier] : before.culprits.asKeyValueRange()) {
            CancellationGroup::Culprit &culprit = group.culprits[name];
            const int runs = culprit.runs + earlier.runs;
            if (culprit.runs == 0 || earlier.latest.isAfter(culprit.latest))
                culprit = earlier;
            culprit.runs = runs;
        }
        const auto isAfter = [](const StoppedRun &left, const StoppedRun &right) {
            return left.run.isAfter(right.run);
        };
        if (group.runs.size() == CancellationGroup::mostRunsListed && !isAfter(before.runs.front(), group.runs.back()))
            continue;
        const auto added = group.runs.insert(group.runs.end(), before.runs.begin(), before.runs.end());
        std::ranges::inplace_merge(group.runs, added, isAfter);
        group.runs.resize(std::min(group.runs.size(), CancellationGroup::mostRunsListed));
    }
}

std::vector<CancellationGroup> CancellationTally::ranked() const
{
    std::vector<CancellationGroup> all;
    std::ranges::copy(std::views::values(groups), std::back_inserter(all));
    std::ranges::stable_sort(all, std::greater(), [](const CancellationGroup &group) { return group.total.timeLost; });
    return all;
}

} // namespace runboard
