#include "models/topics/projects/scopetext.h"

#include "models/topics/projects/knowntext.h"
#include "models/topics/projects/statetext.h"

namespace runboard {

namespace {

QStringList refusalNotes(const CodeHostMarks &marks, bool aboutCoverage)
{
    QStringList notes;
    for (const auto &[part, refusal] : marks.refusals) {
        if (!refusal.message.isEmpty() && CodeHostMarks::isAboutCoverage(part) == aboutCoverage)
            notes.append(refusal.message);
    }
    return notes;
}

} // namespace

QStringList gapNotes(const Scope &scope)
{
    std::map<FetchState, int> counts = scope.runs.fetchStates;
    const SyncMarks &marks = scope.project().marks;
    QStringList gaps;
    if (!marks.syncedAt)
        gaps.append(Tr::tr("The project has not been synced yet."));
    if (const int runs = counts[FetchState::JobsDue])
        gaps.append(Tr::tr("The jobs of %Ln runs have not been fetched yet.", nullptr, runs));
    if (const int runs = counts[FetchState::AnnotationsDue])
        gaps.append(Tr::tr("The annotations of %Ln runs have not all been fetched yet.", nullptr, runs));
    if (const int runs = counts[FetchState::AnnotationsRefused])
        gaps.append(Tr::tr("The annotations of %Ln runs are missing: %1", nullptr, runs)
                        .arg(marks.refusal.isEmpty() ? Tr::tr("the token may not read checks.") : marks.refusal));
    if (const int runs = counts[FetchState::Gone])
        gaps.append(
            Tr::tr("The server deleted %Ln runs before their jobs and annotations were all fetched.", nullptr, runs));
    return gaps;
}

QStringList blindSpotNotes(const Project &project)
{
    QStringList notes = project.abilities.blindSpots;
    if (!project.abilities.annotates)
        notes.prepend(Tr::tr(
            "This service has no annotations: deprecations are read from the logs of failed jobs, so others may be missing."));
    return notes;
}

QStringList pullNotes(const Scope &scope)
{
    QStringList notes = refusalNotes(scope.codeHost.marks, false);
    for (const auto &[issue, problem, fault] : scope.codeHost.unusableRules)
        notes.append(Tr::tr("The known issue #%1 is ignored: %2.")
                         .arg(QString::number(issue), fault ? ruleFaultText(*fault) : problem));
    if (!scope.project().abilities.listsPullRequests)
        notes.append(
            Tr::tr("Pull requests and deployments are not read from this service. Their runs are among the others."));
    if (const int unread = scope.codeHost.pullsWithoutChecks)
        notes.append(Tr::tr("The checks of %Ln pull requests have not all been fetched yet.", nullptr, unread));
    return notes;
}

QStringList coverageNotes(const Scope &scope)
{
    QStringList notes = scope.codeHost.coverageProblems + refusalNotes(scope.codeHost.marks, true);
    if (const std::optional<Time> cut = scope.codeHost.marks.artifactsCutAt; cut && cut > scope.filter.since)
        notes.append(
            Tr::tr("The list of artifacts is too long to look for coverage before %1.").arg(dateTimeText(*cut)));
    return notes;
}

QStringList allNotes(const Scope &scope)
{
    const Project &project = scope.project();
    QStringList notes =
        gapNotes(scope) + project.marks.problems + pullNotes(scope) + coverageNotes(scope) + blindSpotNotes(project);
    if (project.replaced)
        notes.prepend(Tr::tr(
            "This project was deleted, and another one has its address. Its history is kept, and is no longer synced."));
    for (const auto &[path, cause] : scope.runs.unreadableFiles)
        notes.append(Tr::tr("%1 could not be read (%2), so its axes are read from job names.").arg(path, cause));
    notes.removeDuplicates();
    return notes;
}

QString projectHeadline(const Scope &scope)
{
    const Project &project = scope.project();
    QStringList facts{project.abilities.isSample ? Tr::tr("a sample: the data is made up")
                                                 : project.abilities.serviceName};
    if (project.archived)
        facts.append(Tr::tr("archived"));
    facts.removeAll(QString());
    return printable(Tr::tr("%1 (%2), %3").arg(project.name, facts.join(u", "), stateText(scope.judged(), scope.now)));
}

QString scopeText(const Scope &scope)
{
    QString runs = Tr::tr("%Ln runs", nullptr, scope.runCount());
    QStringList workflows;
    for (const Workflow &workflow : scope.state.workflows) {
        if (scope.filter.workflowIds.contains(workflow.id))
            workflows.append(workflow.name);
    }
    if (!workflows.isEmpty())
        runs = Tr::tr("%1 of %2").arg(runs, listOf(workflows));
    if (!scope.filter.branch.isEmpty())
        runs = Tr::tr("%1 on %2").arg(runs, scope.filter.branch);
    if (const std::optional<TimeRange> period = scope.period())
        runs = Tr::tr("%1 since %2").arg(runs, dateText(toLocal(period->from).date()));
    if (scope.filter.until)
        runs = Tr::tr("%1 until %2").arg(runs, dateTimeText(*scope.filter.until));
    const PassCount results = scope.runs.figures.results();
    if (const std::optional<double> rate = results.rate())
        runs = Tr::tr("%1; pass rate %2 (%3 of %4)")
                   .arg(runs, percentText(*rate), numberText(results.passed), numberText(results.decided));
    if (const std::optional<Time> &synced = scope.project().marks.syncedAt; synced && !scope.filter.until)
        runs = Tr::tr("%1; synced %2").arg(runs, ageText(*synced, scope.now));
    return printable(runs);
}

QString findingsCaveat(const Scope &scope, bool hasFindings)
{
    if (const QString doubt = doubtText(scope.judged(), scope.now); !doubt.isEmpty())
        return (scope.judged().isBroken() ? Tr::tr("More may have changed. %1")
                                          : Tr::tr("The present state is not known. %1"))
            .arg(doubt);
    if (hasFindings)
        return {};
    return gapNotes(scope).isEmpty() ? Tr::tr("Nothing needs attention.") : Tr::tr("Nothing found in what is stored.");
}

QString exportedText(const HistoryTotals &totals, const QString &path)
{
    return printable(
        Tr::tr("Exported %Ln runs of %1 to %2.", nullptr, int(totals.runs)).arg(listOf(totals.projects), path));
}

QString importedText(const HistoryTotals &totals)
{
    return printable(Tr::tr("Imported %Ln runs of %1. New or fuller: %2.", nullptr, int(totals.runs))
                         .arg(listOf(totals.projects), numberText(totals.changedRuns)));
}

QStringList headingNotes(const Scope &scope, bool wantsAll)
{
    QStringList lines;
    if (scope.runCount() == 0 && scope.state.storedRuns > 0)
        lines.append(Tr::tr("%Ln other runs are stored. An earlier --since, or fewer filters, will show more.", nullptr,
                            int(scope.state.storedRuns)));
    for (const QString &note : wantsAll ? allNotes(scope) : gapNotes(scope))
        lines.append(Tr::tr("Note: %1").arg(printable(note)));
    return lines;
}

} // namespace runboard
