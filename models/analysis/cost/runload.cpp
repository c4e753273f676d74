#include "models/analysis/cost/runload.h"

#include "models/analysis/cost/prices.h"
#include "models/analysis/runs/symptoms.h"

namespace runboard {

RunLoad RunLoad::of(const ExplainedRun &run, bool isWatched)
{
    RunLoad load;
    for (const Execution &job : isWatched ? std::span<const Execution>() : run.executions) {
        if (job.job.attempt == 1 && job.runnerTime && job.timeLost() == 0s)
            load.stretches.push_back({job.job.name, job.job.labels, pricePeriodOf(job.job, run.run.created),
                                      *job.job.started - run.run.created, *job.job.completed - run.run.created});
    }
    for (const Execution *job : isFailure(run.outcome) ? run.results() : std::vector<const Execution *>()) {
        const std::vector<const JobError *> errors = readableErrors(*job);
        const JobError *error = errors.empty() ? nullptr : errors.front();
        if (!isDecided(job->outcome) || job->outcome == Outcome::TimedOut
            || (error && error->errorClass == ErrorClass::Infrastructure))
            load.undecided.append(job->job.name);
        else if (isFailure(job->outcome))
            load.catches.push_back(
                {job->job.name, job->job.id, error ? symptomOf(*error) : QString(), error ? error->key : QString()});
    }
    return load;
}

} // namespace runboard
