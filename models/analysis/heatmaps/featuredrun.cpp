#include "models/analysis/heatmaps/featuredrun.h"

#include "models/domain/watched.h"

namespace runboard {

ExplainedRunPtr featuredRun(std::span<const ExplainedRunPtr> latest, const Project &project)
{
    const auto best = std::ranges::max_element(latest, {}, [&](const ExplainedRunPtr &run) {
        const size_t jobs = run->latestJobs().size();
        return std::tuple(jobs > 1, isWatched(run->run, project) && isFailure(run->outcome), jobs, run->run.created);
    });
    return best == latest.end() ? nullptr : *best;
}

} // namespace runboard
