#include "models/analysis/runs/actions.h"

namespace runboard {

std::optional<Obstacle> obstacleTo(Action action, const ExplainedRun &run, const Project &project, bool hasToken,
                                   Time now)
{
    const Abilities &abilities = project.abilities;
    if (abilities.isSample)
        return Obstacle::Sample;
    if (!abilities.actions.contains(action))
        return Obstacle::NotOffered;
    if (project.archived)
        return Obstacle::Archived;
    if (!hasToken)
        return Obstacle::NoToken;
    if (project.canWrite == false)
        return Obstacle::ReadOnly;
    if (run.run.fetchState == FetchState::Gone)
        return Obstacle::Deleted;
    if (action == Action::Cancel)
        return run.run.live || (abilities.cancelsWaitingRuns && run.outcome == Outcome::Waiting)
            ? std::nullopt
            : std::optional(Obstacle::Ended);
    if (run.run.live && !abilities.rerunsJobsAtAnyTime)
        return Obstacle::NotEnded;
    if (abilities.rerunnableFor && now - run.run.created > *abilities.rerunnableFor)
        return Obstacle::TooOld;
    const auto didNotPass = [](const Execution *job) {
        return job->outcome <= Outcome::Allowed || job->outcome == Outcome::Cancelled || job->outcome == Outcome::Gated;
    };
    if (action == Action::RerunFailed && run.hasAllJobs() && std::ranges::none_of(run.latestJobs(), didNotPass))
        return Obstacle::NothingFailed;
    return std::nullopt;
}

std::optional<Obstacle> obstacleToRerun(Action action, const Run &run, const Project &project, bool hasToken, Time now)
{
    const std::optional<Obstacle> found = obstacleTo(action, {.run = run}, project, hasToken, now);
    return found == Obstacle::NothingFailed ? std::nullopt : found;
}

} // namespace runboard
