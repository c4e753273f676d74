#include "models/analysis/featuredrun.h"

namespace runboard {

RunPtr featuredRun(const Board &board)
{
    const auto isTelling = [&](const RunPtr &run) {
        return isWatched(run->run, board.project()) && isDecided(run->outcome);
    };
    std::map<QString, RunPtr> offers;
    for (const RunPtr &run : board.runs) {
        if (run->executions.empty())
            continue;
        RunPtr &offer = offers[run->run.workflowId];
        if (!offer || (isTelling(run) && !isTelling(offer)))
            offer = run;
    }

    RunPtr best;
    const auto merit = [&](const RunPtr &run) {
        const size_t jobs = run->latestJobs().size();
        return std::tuple(jobs > 1, isTelling(run) && isFailure(run->outcome), jobs, run->run.created);
    };
    for (const auto &[workflow, offer] : offers) {
        if (!best || merit(offer) > merit(best))
            best = offer;
    }
    return best || board.runs.empty() ? best : board.runs.front();
}

} // namespace runboard
