#include "models/analysis/actions.h"

#include "models/domain/text.h"

namespace runboard {

QString whyNot(Action action, const ExplainedRun &run, const Project &project, bool hasToken, Time now)
{
    const Abilities &abilities = project.abilities;
    if (!abilities.actions.contains(action))
        return Tr::tr("This service does not offer it.");
    if (project.archived)
        return Tr::tr("The repository is archived.");
    if (!hasToken)
        return Tr::tr("This needs a token.");
    if (project.canWrite == false)
        return Tr::tr("You have no write access to the repository.");
    if (run.run.details == Details::Gone)
        return Tr::tr("The server has deleted this run.");
    if (action == Action::Cancel)
        return run.run.live || (abilities.cancelsWaitingRuns && run.outcome == Outcome::Waiting)
            ? QString()
            : Tr::tr("The run has ended.");
    if (run.run.live)
        return Tr::tr("The run has not ended yet.");
    if (abilities.rerunnableFor && now - run.run.created > *abilities.rerunnableFor)
        return Tr::tr("A run can be re-run for %n day(s) only.", nullptr, int(abilities.rerunnableFor->count()));
    const auto didNotPass = [](const Execution *job) {
        return job->outcome <= Outcome::Allowed || job->outcome == Outcome::Cancelled || job->outcome == Outcome::Gated;
    };
    if (action == Action::RerunFailed && run.hasAllJobs() && std::ranges::none_of(run.latestJobs(), didNotPass))
        return Tr::tr("No job failed.");
    return {};
}

} // namespace runboard
