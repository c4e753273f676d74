#include "models/analysis/overview/missedruns.h"

namespace runboard {

namespace {

/// `before` may be null.
std::optional<Absence> absenceIn(const RunListItem &run, const RunListItem *before)
{
    const RunSummary &summary = run.summary;
    Absence absence{RunHeader::of(run.run), summary.missed, summary.firstMissed};
    // A job that the run before skipped too is probably never run.
    const bool isAsBefore = before && summary.missed > 0 && summary.firstMissed->outcome == Outcome::Skipped
        && before->summary.count(Outcome::Skipped) >= summary.missed;
    if ((summary.missed > 0 && !isAsBefore)
        || (summary.jobs == 0 && run.outcome != Outcome::Passed && run.outcome != Outcome::Skipped))
        return absence;
    const int fewer = before ? before->summary.jobs - summary.jobs : 0;
    return fewer > 0 ? std::optional(Absence{.run = absence.run, .fewerJobs = fewer}) : std::nullopt;
}

} // namespace

MissedRuns missedRunsOf(const Overview &overview)
{
    MissedRuns missed;
    for (const ProjectFindings &project : overview.projects) {
        missed.isKnown = missed.isKnown && project.scope->runs.hasAllJobs;
        for (const Finding &finding : project.findings) {
            if (finding.kind() == Finding::Kind::DidNotRun)
                missed.overdueWorkflows.append(finding.workflow);
        }
    }
    for (const WorkflowStrip &strip : overview.workflows) {
        const auto hasEnded = [](const RunListItem &run) { return !isUnderway(run.outcome); };
        const auto latest = std::find_if(strip.runs.rbegin(), strip.runs.rend(), hasEnded);
        if (latest == strip.runs.rend() || !latest->summary.hasAllJobs) {
            missed.isKnown = false;
            continue;
        }
        // Another event or branch may rightly have other jobs.
        const auto before = std::find_if(latest + 1, strip.runs.rend(), [&](const RunListItem &each) {
            return hasEnded(each) && each.run.event == latest->run.event
                && each.run.branchLabel() == latest->run.branchLabel();
        });
        if (const std::optional<Absence> absence = absenceIn(*latest, before == strip.runs.rend() ? nullptr : &*before))
            missed.absences.push_back(*absence);
    }
    return missed;
}

} // namespace runboard
