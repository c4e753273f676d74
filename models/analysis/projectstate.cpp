#include "models/analysis/projectstate.h"

#include "models/analysis/findings/breakages.h"
#include "models/domain/text.h"

namespace runboard {

bool isWatched(const Run &run, const Project &project)
{
    const bool counts =
        run.trigger == Trigger::Push || run.trigger == Trigger::Schedule || run.trigger == Trigger::Manual;
    return counts && run.fork.isEmpty() && project.follows(run.workflowId)
        && (run.branch == project.defaultBranch || project.preferences.watchedBranches.contains(run.branch));
}

void ProjectState::judge()
{
    for (const Track &track : tracks) {
        for (const Finding &finding : brokenFindings(track)) {
            failingWorkflows.append(finding.workflow);
            brokenJobs += std::max(1, int(finding.jobs.size()));
        }
        if (std::ranges::any_of(track.runs, isDecided, &ExplainedRun::outcome))
            outcome = Outcome::Passed;
    }
    failingWorkflows.removeDuplicates();
    if (brokenJobs > 0)
        outcome = Outcome::Failed;
}

QString ProjectState::text() const
{
    const QString branches = listOf(QStringList{project.defaultBranch} + project.preferences.watchedBranches);
    if (!failingWorkflows.isEmpty())
        return Tr::tr("failing on %1: %2").arg(branches, listOf(failingWorkflows, 6));
    if (outcome == Outcome::Passed)
        return Tr::tr("passing on %1").arg(branches);
    return project.marks.syncedAt ? Tr::tr("no result on %1").arg(branches) : Tr::tr("not synced yet");
}

QString ProjectState::doubt(Time now) const
{
    const SyncMarks &marks = project.marks;
    if (!marks.syncedAt)
        return Tr::tr("It has not been synced yet.");
    if (now - *marks.syncedAt > 24h)
        return Tr::tr("It was last synced %1.").arg(ageText(*marks.syncedAt, now));
    if (marks.attemptFailed)
        return Tr::tr("The last sync did not reach the latest runs.");
    // Only its jobs tell a timeout from a cancellation.
    const auto hidesAResult = [](const Track &track) {
        const ExplainedRun &latest = *track.runs.back();
        return track.workflow.active && latest.outcome == Outcome::Cancelled
            && latest.run.details <= Details::AnnotationsDue;
    };
    return std::ranges::any_of(tracks, hidesAResult) ? Tr::tr("The jobs of its latest runs have not all been fetched.")
                                                     : QString();
}

} // namespace runboard
