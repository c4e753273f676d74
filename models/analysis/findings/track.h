#pragma once

#include "models/analysis/jobstatistics.h"
#include "models/domain/finding.h"
#include "models/domain/project.h"

namespace runboard {

/// The watched runs of one workflow on one branch.
struct Track
{
    Workflow workflow;
    QString branch;
    /// Oldest first.
    std::vector<RunPtr> runs;
    /// The latest runs on the branch that are not watched, such as those of a comment. Newest first, without jobs.
    std::vector<Run> otherRuns;

    /// What is broken, every fix, and what is slower. `ProjectState::judge()` works them out.
    std::vector<Finding> findings;

    /// A finding about it. `subject` tells it apart from others of its kind on this track.
    Finding finding(Finding::Kind kind, const QString &subject) const
    {
        return {.kind = kind,
                .key = QStringList{findingKindKey(kind), workflow.id, branch, subject}.join(u'/'),
                .workflow = workflow.name};
    }
};

/// Names the jobs in a finding, and makes the first its evidence.
inline void cite(Finding &finding, const std::vector<JobRef> &jobs)
{
    for (const JobRef &job : jobs)
        finding.jobs.append(job.job->job.name);
    finding.evidence = jobs.front().link();
    finding.jobKey = jobKey(jobs.front());
}

} // namespace runboard
