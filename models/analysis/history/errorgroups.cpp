#include "models/analysis/history/errorgroups.h"

namespace runboard {

Circumstances Circumstances::of(const ExplainedRun &run, const Execution &job)
{
    // The names of GitHub's own runners are numbers that it hands out anew.
    const bool isHosted = job.job.runner.startsWith(u"GitHub Actions ") || job.job.runner == u"Hosted Agent";
    Circumstances own{run.run.workflowId, job.label(), run.run.branchLabel(), isHosted ? QString() : job.job.runner};
    // A value that every job of the matrix has tells nothing.
    if (const auto position = run.layout->find(job.job.name)) {
        const QStringList varying = position->matrix->varyingAxes();
        for (const auto &leaf : run.layout->valuesOf(job.job.name)) {
            if (varying.contains(leaf.first) && !leaf.second.isEmpty())
                own.axes.push_back(leaf);
        }
    }
    return own;
}

void Circumstances::keepWhatIsIn(const Circumstances &other)
{
    for (const auto field :
         {&Circumstances::workflow, &Circumstances::job, &Circumstances::branch, &Circumstances::runner}) {
        if (this->*field != other.*field)
            (this->*field).clear();
    }
    erase_if(axes, [&](const auto &leaf) { return std::ranges::count(other.axes, leaf) == 0; });
}

std::vector<ErrorOccurrence> ErrorOccurrence::allOf(ProjectId project, const ExplainedRun &run, const Execution &job)
{
    std::vector<ErrorOccurrence> all;
    if (job.errors.isEmpty())
        return all;
    const bool wasRetried =
        job.lastAttempt < run.shownAttempt
        && std::ranges::any_of(
            run.executions,
            [&](const Execution &later) {
                return later.passedOnRetry && later.job.attempt > job.job.attempt && later.key() == job.key();
            });
    const Circumstances circumstances = Circumstances::of(run, job);
    for (const JobError &error : job.errors) {
        if (error.isSeparate)
            all.push_back({project, JobRef{&run, &job}.mention(), circumstances, run.run.pullRequest, wasRetried,
                           job.job.log.excerpt, error});
    }
    return all;
}

} // namespace runboard
